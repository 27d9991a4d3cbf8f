package dev.sash.app.run.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.cli.command.Queries;
import dev.sash.app.query.Query;
import dev.sash.app.run.cluster.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryTest {
    @ParameterizedTest
    @CsvSource({
        "--to kafka://127.0.0.1:1/out, , true",
        "--to kafka://127.0.0.1:1/out --rejects -, , true",
        "--to jdbc:postgresql://127.0.0.1:1/db --table out, , true",
        "--to kafka://127.0.0.1:1/out, execution.checkpointing.interval, false",
        "--to kafka://127.0.0.1:1/out, execution.checkpointing.min-pause, false",
        "--to kafka://127.0.0.1:1/out --rejects folder, , false",
        "--to folder, , false",
        "--rejects kafka://127.0.0.1:1/out, , false"
    })
    void rowsGetExtraCheckpointsUnlessThatMakesFilesOrTheUserSetsThePace(String outputs, String setting, boolean extra)
            throws IOException {
        Query query = Queries.query("aggregate --from - --follow --time t --size 1s " + outputs);
        try (Cluster cluster = Cluster.embedded(null, setting == null ? Map.of() : Map.of(setting, "30s"));
                Recovery recovery = new Recovery(cluster, new JobIdentity(query.route(), query.fingerprint()), null)) {
            recovery.forLiveInput(query.outputs(), Duration.ZERO);

            assertThat(recovery.commitsPromptly()).isEqualTo(extra);
        }
    }

    @Test
    void theClustersSettingCannotTurnCheckpointsOffDuringABacklog() throws IOException {
        Query query = Queries.query("aggregate --from - --follow --time t --size 1s --to kafka://127.0.0.1:1/out");
        ConfigOption<Duration> duringBacklog = CheckpointingOptions.CHECKPOINTING_INTERVAL_DURING_BACKLOG;
        try (Cluster cluster = Cluster.embedded(null, Map.of(duringBacklog.key(), "0s"));
                Recovery recovery = new Recovery(cluster, new JobIdentity(query.route(), query.fingerprint()), null)) {
            recovery.forLiveInput(query.outputs(), Duration.ZERO);

            assertThat(cluster.env().getConfiguration().get(duringBacklog)).hasSeconds(5);
        }
    }
}
