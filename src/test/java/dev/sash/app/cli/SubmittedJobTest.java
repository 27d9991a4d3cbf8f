package dev.sash.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.DefaultExecutorServiceLoader;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Output as under {@code flink run}: the job writes the files, and all else reaches the client through Flink. */
class SubmittedJobTest {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER = new MiniClusterExtension(new MiniClusterResourceConfiguration.Builder()
            .setConfiguration(Configuration.fromMap(
                    Stream.of("rest.address", "rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")
                            .collect(Collectors.toMap(key -> key, key -> "127.0.0.1"))))
            .setNumberSlotsPerTaskManager(2)
            .build());

    @TempDir
    Path folder;

    private Cli call(String flags, Object... values) throws IOException {
        Path in = Files.writeString(
                folder.resolve("in.csv"), "t,k\n2024-01-01T00:00:00Z,b\nsoon,a\n2024-01-01T00:00:00Z,a\n");
        return Cli.of("aggregate --time t --key k --parallelism 2 " + flags, values)
                .with(List.of("--from", in.toString()));
    }

    @Test
    void megabytesOfRowsTheRejectsAndTheSummaryReachTheClient() throws IOException {
        String flags = "--size 10h --slide 1s";
        Cli run = call(flags).submitted().run().exited(3);
        assertThat(run.out().lines().count()).isEqualTo(2 * 36_000);
        assertThat(run.out().equals(call(flags).run().out()))
                .as("the same as embedded")
                .isTrue();
        assertThat(run.err()).contains("\"record\":\"soon,a\"", "Read 3 records: 2 counted", "1 unreadable");
    }

    @Test
    void theJobWritesTheFiles() throws IOException {
        Path out = folder.resolve("out.csv");
        call("--size 1d --to {}", out).submitted().run().exited(3);
        assertThat(out).hasContent("""
                k,window_start,window_end,count
                a,2024-01-01T00:00:00Z,2024-01-02T00:00:00Z,1
                b,2024-01-01T00:00:00Z,2024-01-02T00:00:00Z,1
                """);
        assertThat(folder.resolve("out.csv.rejects.jsonl"))
                .content()
                .hasLineCount(1)
                .contains("soon,a");
    }

    @Test
    void aWrongCallInsideTheJobKeepsItsMessage() throws IOException {
        Path in = Files.writeString(folder.resolve("far.csv"), "t\n2000-01-01\n2024-01-01\n");
        Cli run = Cli.of("aggregate --from {} --time t --size 1ms --fill", in)
                .submitted()
                .run()
                .exited(2);
        assertThat(run.err()).contains("--fill").doesNotContain("Exception");
    }

    @Test
    void aDetachedJobNeedsAPlaceForItsResults() throws IOException {
        // What flink run -d does before it calls main. The extension sets its own context anew for each test.
        StreamContextEnvironment.setAsContext(
                new DefaultExecutorServiceLoader(),
                new Configuration().set(DeploymentOptions.ATTACHED, false),
                getClass().getClassLoader(),
                false,
                true);
        Cli run = call("--size 1d").submitted().run().exited(2);
        assertThat(run.err()).contains("A detached job has no terminal", "--to");
    }
}
