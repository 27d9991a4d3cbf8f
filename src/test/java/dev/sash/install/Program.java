package dev.sash.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A shell script in a process of its own, in the locale C and on the JDK that runs the tests. */
record Program(Process process, Path outFile, Path errFile) {
    static Program start(Path folder, Map<String, String> environment, String script) throws IOException {
        // In a file, so that its text reaches the shell as UTF-8 in whatever locale the tests run.
        Path file = Files.writeString(Files.createTempFile(folder, "script", ".sh"), script);
        Path out = Path.of(file + ".out");
        Path err = Path.of(file + ".err");
        ProcessBuilder builder = new ProcessBuilder("sh", file.toString())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("SASH_.*|.*JAVA.*OPTIONS"));
        builder.environment().putAll(Map.of("LC_ALL", "C", "JAVA_HOME", System.getProperty("java.home")));
        builder.environment().putAll(environment);
        return new Program(builder.start(), out, err);
    }

    Program exits(int code) throws IOException, InterruptedException {
        boolean ended = process.waitFor(3, TimeUnit.MINUTES);
        if (!ended) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        assertThat(ended).as("ended; standard error was:%n%s", err()).isTrue();
        assertThat(process.exitValue())
                .as("exit code; standard error was:%n%s", err())
                .isEqualTo(code);
        return this;
    }

    String out() throws IOException {
        return Files.readString(outFile);
    }

    String err() throws IOException {
        return Files.readString(errFile);
    }
}
