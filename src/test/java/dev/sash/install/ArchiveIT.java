package dev.sash.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked in a path with spaces and called through a link from another folder. */
class ArchiveIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    static Path folder;

    private static Program start(String script) throws IOException {
        String target = Path.of("target").toAbsolutePath().toString();
        String temporary = folder.resolve("tmp").toString();
        return Program.start(folder, Map.of("BUILT", target, "TMPDIR", temporary, "TZ", "Pacific/Chatham"), script);
    }

    @BeforeAll
    static void unpack() throws Exception {
        start("""
                set -e
                mkdir 'my apps' bin tmp
                tar -xzf "$BUILT"/sash-*.tar.gz -C 'my apps' --strip-components 1
                ln -s '../my apps/sash' bin/sash
                bin/sash --version
                """).exits(0);
    }

    @AfterEach
    void leavesNoTemporaryFile() {
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void textSurvivesTheLocaleCAndFlinkSaysNothing() throws Exception {
        Program run = start("""
                printf '时间,城市\\n2024-01-01 07:00,北京\\n2024-01-01 09:00,Köln\\n' >'订单 1.csv'
                bin/sash aggregate --from '订单 1.csv' --time 时间 --key 城市 --where 城市=北京 \\
                    --size 1d --zone Asia/Shanghai --format csv
                code=$?; rm '订单 1.csv'; exit $code
                """).exits(0);
        assertThat(run.out()).isEqualTo("""
                城市,window_start,window_end,count
                北京,2024-01-01T00:00:00+08:00,2024-01-02T00:00:00+08:00,1
                """);
        assertThat(run.err()).isEqualTo("""
                Windows of 1d start at 00:00 (Asia/Shanghai).
                Read 2 records: 1 counted, 1 filtered, 0 in no window, 0 rejected.
                """);
    }

    @Test
    void verboseLogsToStandardErrorOnly() throws Exception {
        Program run =
                start("bin/sash run jobs/window-start --format csv --verbose").exits(0);
        assertThat(run.out()).isEqualTo(Files.readString(Path.of("jobs/window-start/expected.csv")));
        assertThat(run.err()).contains("Starting Flink Mini Cluster");
    }

    @Test
    void aWrongFlinkSettingIsAWrongCall() throws Exception {
        Program run = start("bin/sash run jobs/window-start -D pipeline.object-reuse=perhaps")
                .exits(2);
        assertThat(run.err()).contains("'perhaps'", "-D");
    }

    @Test
    void aClosedPipeEndsTheRunQuietly() throws Exception {
        Program run = start("""
                { bin/sash run jobs/window-start --size 10h --slide 5s; echo "exit $?" >&2; } | head -n 1
                """).exits(0);
        assertThat(run.out()).hasLineCount(1);
        assertThat(run.err().lines().skip(1)).containsExactly("exit 0");
    }

    @Test
    void aSignalGivesTheSummary() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server.setSoTimeout((int) PATIENCE.toMillis());
            Program run = start("exec bin/sash wordcount --batch 200ms --size 200ms --from socket://127.0.0.1:"
                    + server.getLocalPort());
            try (Socket typist = server.accept()) {
                typist.getOutputStream().write("hello\n".getBytes(StandardCharsets.UTF_8));
                await().atMost(PATIENCE).until(() -> run.out().contains("hello"));
                run.process().destroy();
                assertThat(run.exits(143).err()).contains("Stopped. Read 1 record: 1 counted");
            } finally {
                run.process().destroyForcibly();
            }
        }
    }

    @Test
    void explainStartsNoFlinkAndUsesTheClassArchive() throws Exception {
        start("SASH_JAVA_OPTS=-Xlog:class+load:file=loaded bin/sash explain --size 15s --at 1547718199")
                .exits(0);
        List<String> loaded = Files.readAllLines(folder.resolve("loaded"));
        assertThat(loaded)
                .filteredOn(line -> line.contains(" org.apache.flink.") || line.contains(".AggregateCommand "))
                .isEmpty();
        // Java 17 archives only its own classes if the jars' path has a space.
        assertThat(loaded.stream()
                        .filter(line -> line.endsWith("source: shared objects file (top)"))
                        .count())
                .isPositive();
    }
}
