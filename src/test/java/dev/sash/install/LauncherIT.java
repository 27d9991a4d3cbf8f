package dev.sash.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launcher builds, in a clone whose Maven only copies what the real build made. */
class LauncherIT {
    private static final String VERSION = "'my clone/sash' --version";
    private static final String MAVEN = """
            #!/bin/sh
            echo "$*" >>builds
            echo '[INFO] noise'
            [ -e target/lib ] || ln -s "$BUILT/lib" target/lib
            cp "$BUILT/sash.jar" target/sash.jar
            [ ! -e broken ] || { echo '[ERROR] does not compile'; exit 1; }
            """;

    @TempDir
    Path folder;

    private Path clone;

    @BeforeEach
    void makeClone() throws IOException {
        clone = folder.resolve("my clone");
        Files.createDirectories(clone.resolve("src/main"));
        Files.copy(Path.of("sash"), clone.resolve("sash"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createFile(clone.resolve("pom.xml"));
        Files.createFile(clone.resolve("src/main/A.java"));
        Path maven = Files.writeString(folder.resolve("mvn"), MAVEN);
        assertThat(maven.toFile().setExecutable(true)).isTrue();
    }

    private Program start(String script) throws IOException {
        String built = Path.of("target").toAbsolutePath().toString();
        return Program.start(
                folder,
                Map.of("PATH", folder + ":" + System.getenv("PATH"), "BUILT", built, "SASH_CDS", "off"),
                script);
    }

    private int builds() throws IOException {
        return Files.readAllLines(clone.resolve("builds")).size();
    }

    @Test
    void startsAtTheSameTimeShareOneQuietBuild() throws Exception {
        Program first = start(VERSION);
        Program second = start(VERSION);
        assertThat(first.exits(0).out()).matches("Sash \\d\\S+\n");
        assertThat(second.exits(0).out()).isEqualTo(first.out());
        assertThat(first.err() + second.err()).isEqualTo("Building Sash...\n");
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void buildsAgainOnlyAfterAChange() throws Exception {
        start(VERSION).exits(0);
        start(VERSION).exits(0);
        assertThat(builds()).isEqualTo(1);
        Files.setLastModifiedTime(
                clone.resolve("src/main/A.java"), FileTime.from(Instant.now().plusSeconds(60)));
        start(VERSION).exits(0);
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void aFailedBuildIsShownAndNeverTakenForAGoodOne() throws Exception {
        Path broken = Files.createFile(clone.resolve("broken"));
        Program failed = start(VERSION).exits(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("does not compile");
        Files.delete(broken);
        start(VERSION).exits(0);
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void theLockOfAKilledBuildIsTakenOver() throws Exception {
        start("mkdir 'my clone/target'; ln -s $$ 'my clone/target/build.lock'").exits(0);
        assertThat(start(VERSION).exits(0).out()).startsWith("Sash ");
    }

    @Test
    void aMissingJavaIsNamed() throws Exception {
        assertThat(start("JAVA_HOME=/no/jdk " + VERSION).exits(1).err()).contains("/no/jdk/bin/java", "JAVA_HOME");
    }
}
