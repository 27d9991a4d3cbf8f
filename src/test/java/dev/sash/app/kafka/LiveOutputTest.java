package dev.sash.app.kafka;

import static dev.sash.app.kafka.Events.COUNT;
import static dev.sash.app.kafka.Events.QUICK;
import static dev.sash.app.kafka.Events.at;
import static dev.sash.app.kafka.Events.awaitRows;
import static dev.sash.app.kafka.Events.columns;
import static dev.sash.app.kafka.Events.committedLines;
import static dev.sash.app.kafka.Events.counts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.cli.Cli;
import dev.sash.app.kafka.Broker.Topic;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A socket written to outputs that commit. */
class LiveOutputTest {
    @TempDir
    Path folder;

    @Test
    void aStoppedJobCommitsItsOpenWindowsAndServesItsPageUntilThen() throws Exception {
        Path out = folder.resolve("out");
        Topic alerts = Broker.shared().create(1);
        String call =
                COUNT.replace("aggregate", "trend") + QUICK + " --alert 0.5 --alerts {} --to {} --ui -D rest.port={}";
        int port = Broker.freePort();
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Cli job = Cli.of(call, "socket://127.0.0.1:" + server.getLocalPort(), alerts, out, port)
                        .start()) {
            server.setSoTimeout(60_000);
            try (Socket socket = server.accept()) {
                socket.getOutputStream().write((String.join("\n", at("a", 1, 11, 16)) + "\n").getBytes(UTF_8));
                awaitRows(job, () -> counts(committedLines(out)), List.of("a 0 1"));

                String page = "http://127.0.0.1:" + port;
                assertThat(job.err()).contains(page);
                try (InputStream in = URI.create(page).toURL().openStream()) {
                    assertThat(new String(in.readAllBytes(), UTF_8)).contains("Flink");
                }
                job.close();
            }
        }
        assertThat(counts(committedLines(out))).containsExactlyInAnyOrder("a 0 1", "a 10 2");
        Events.soon().until(() -> columns(alerts.values(), "k", "change").equals(List.of("a 1")));
    }
}
