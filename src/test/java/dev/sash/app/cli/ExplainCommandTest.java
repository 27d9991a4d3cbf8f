package dev.sash.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainCommandTest {
    /** The explanation, with its lines joined and its spaces single. */
    private static String explain(String flags) {
        return Cli.of("explain " + flags).run().succeeded().out().replaceAll("\\s+", " ");
    }

    @Test
    void givesARowPerInstantAndWindow() {
        Cli cli = Cli.of("explain --size 15s --slide 10s --zone Asia/Shanghai --at 1547718191 --at 2019-01-17T17:43:19"
                + " --format jsonl");

        assertThat(cli.run().succeeded().rows("at", "window_start", "window_end"))
                .containsExactly(
                        "2019-01-17T17:43:11+08:00 2019-01-17T17:43:00+08:00 2019-01-17T17:43:15+08:00",
                        "2019-01-17T17:43:11+08:00 2019-01-17T17:43:10+08:00 2019-01-17T17:43:25+08:00",
                        "2019-01-17T17:43:19+08:00 2019-01-17T17:43:10+08:00 2019-01-17T17:43:25+08:00");
    }

    @Test
    void drawsTheWindowsWithTheirNeighbours() {
        assertThat(Cli.of("explain --size 1h --at 2024-05-05T10:30:00Z")
                        .run()
                        .out()
                        .lines())
                .containsSequence(
                        "     [.......................)           |",
                        "  1                          [===========|===========)",
                        "                                         |           [.......................)",
                        "     +-----------------------+-----------t-----------+-----------------------+",
                        "     09:00                   10:00                   11:00                   12:00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --size 15s --slide 5s --at 1547718206 | 1547718206 mod 5 = 1
            --size 15s --slide 5s --at 1547718206 | slide gives 1547718205 (09:43:25); the size would give 1547718195
            --size 15s --slide 5s --at 1547718199 | [1547718185, 1547718200) closes first
            --size 15s --at 1547718199 --disorder 5s | closes once an event at or after 09:43:35 has been seen
            --size 15s --at 1547718199 --lateness 1m | late events until one at or after 09:44:30
            --size 15s --at 1547718195 | This instant is a boundary
            --size 15s --slide 5s --offset -8h --at 1547718199 | no effect: -8h is a multiple of the slide, 5s
            --size 15s --slide 5s --offset -8h --at 1547718199 | SlidingEventTimeWindows would throw
            --size 3h --offset -8h --at 1547718199 | the offset -8h does the same as 1h
            --size 3h --offset -8h --at 1547718199 | TumblingEventTimeWindows would throw
            --size 1d --offset -8h --zone Asia/Shanghai --at 2024-01-01 | days start at 16:00
            --size 7d --at 2024-01-07 | start on Thursday
            --size 1w --at 2024-01-07T12:00Z | (1704628800 + 259200) mod 604800 = 561600
            --size 1y --offset 3mo --at 2024-05-05 | 1970-01-01 + 54 * 1y + 3mo = 2024-04-01 00:00
            --size 1d --zone America/New_York --at 2026-03-08T12:00 | lasts 23h, not 24h
            --size 1mo --zone Europe/Berlin --at 2025-10-05 | lasts 31d1h, not 31d
            --size 1h --zone America/New_York --at 2025-11-02T06:10Z | 2025-11-02 01:00-05:00 2025-11-02 02:00 1h
            --size 1d --offset 2h30m --zone America/New_York --at 2026-03-08T12:00 | skipped 2026-03-08 02:30
            --size 1d --offset 1h30m --zone America/New_York --at 2025-11-02T06:10Z | already shown 2025-11-02 01:30
            --size 30m --slide 90m --offset 1h --zone America/New_York --at 2026-03-08T07:10Z | skipped all of the window
            --size 1h --slide 3h --at 2024-01-01T01:30Z | one window, 01:00, and the start of the next, 03:00
            --size 1d --step 6h --at 2024-05-05T10:00Z | each step after t = 1714910400, 1714932000, 1714953600
            --size 5s --at 1969-12-31T23:59:53Z | -7 mod 5 = 3
            """)
    void says(String flags, String expected) {
        assertThat(explain(flags)).contains(expected);
    }

    @Test
    void hasNoRemarkOnAnOffsetThatWorks() {
        assertThat(explain("--size 1d --offset -8h --at 1547718199")).doesNotContain("no effect", "would throw");
    }

    @Test
    void takesTheInstantsOfSessionsAsOneKeysEvents() {
        Cli cli = Cli.of("explain --gap 30m --size 1d --format jsonl"
                + " --at 2024-05-05T23:15Z --at 2024-05-05T23:45Z --at 2024-05-06T00:00Z");

        assertThat(cli.run().succeeded().rows("window_start", "window_end"))
                .containsExactly(
                        "2024-05-05T23:15:00Z 2024-05-06T00:00:00Z",
                        "2024-05-05T23:15:00Z 2024-05-06T00:00:00Z",
                        "2024-05-06T00:00:00Z 2024-05-06T00:30:00Z");
    }

    @Test
    void anInstantInAGapGivesNoRowAndSaysSo() {
        Cli cli = Cli.of("explain --size 1h --slide 3h --at 2024-01-01T01:30Z --format jsonl")
                .run()
                .succeeded();

        assertThat(cli.out()).isEmpty();
        assertThat(cli.err()).contains("2024-01-01T01:30:00Z is in no window");
    }

    @Test
    void thousandsOfWindowsFitOnAScreen() {
        String text = Cli.of("explain --size 1d --slide 1s --at 1547718199")
                .run()
                .succeeded()
                .out();

        assertThat(text).contains("is in 86,400 windows", "... 86,394 more");
        assertThat(text.lines()).hasSizeLessThan(45);
    }

    @Test
    void everySumThatItShowsIsRightAroundClockChanges() {
        List<String> shapes = List.of(
                "1d",
                "1h",
                "25s --slide 10s",
                "3h --slide 1h",
                "6h30m --slide 1d",
                "1w",
                "1q --slide 1mo",
                "1d --step 5h",
                "1d --gap 90m",
                "5h --slide 2h");
        List<String> zones = List.of("America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "America/Sao_Paulo");
        Pattern sum = Pattern.compile("= \\(?(-?[\\d.]+)((?: [-+] [\\d.]+)*)\\)?(?: mod ([\\d.]+))? = (-?[\\d.]+)");
        Random random = new Random(6);
        int sums = 0;
        for (int round = 0; round < 200; round++) {
            ZoneId zone = ZoneId.of(zones.get(random.nextInt(zones.size())));
            ZoneOffsetTransition change = zone.getRules()
                    .nextTransition(Instant.parse("2010-01-01T00:00:00Z").plusSeconds(random.nextInt(100_000_000)));
            String flags = "--size " + shapes.get(random.nextInt(shapes.size())) + " --zone " + zone + " --offset "
                    + (random.nextInt(40) - 20) * 30 + "m --at "
                    + change.getInstant().plusMillis(random.nextInt(20_000_000) - 10_000_000);
            for (Matcher shown = sum.matcher(explain(flags)); shown.find(); sums++) {
                BigDecimal value = new BigDecimal(shown.group(1));
                for (String term : shown.group(2).replaceAll("([-+]) ", "$1").split(" ", -1)) {
                    value = term.isEmpty() ? value : value.add(new BigDecimal(term));
                }
                value = shown.group(3) == null ? value : value.remainder(new BigDecimal(shown.group(3)));
                assertThat(value).as("%s in explain %s", shown.group(), flags).isEqualByComparingTo(shown.group(4));
            }
        }
        assertThat(sums).isGreaterThan(500);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --size 15s | --at
            --size 15s --at noon | noon
            --size 15s --at 1547718199 --disorder -1s | --disorder
            """)
    void refusesAWrongCall(String flags, String named) {
        assertThat(Cli.of("explain " + flags).run().exited(2).err()).contains(named);
    }

    @Test
    void runsWithoutFlinkOnTheClassPath() throws Exception {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).getFileName().toString().startsWith("flink-"))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "-cp", classPath, Main.class.getName(), "explain", "--size=15s", "--at=1547718199")
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("[1547718195, 1547718210)");
        assertThat(process.waitFor()).isZero();
    }
}
