package dev.sash.app.format;

import static dev.sash.app.expression.ReadAs.TEXTS_AS_WRITTEN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.time.FixedWidthTimes;
import dev.sash.app.format.time.SpelledTimes;
import dev.sash.app.format.time.Times;
import dev.sash.app.format.time.WallClock;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.UsageException;
import dev.sash.time.Amount;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Damaged input gives a value or a message, never another exception. */
class FuzzTest {
    private static final String NOISE = "0123456789 -+.,:;/|\t\r\n\"'\\[]{}<>=!%eETZPMdhmsy年\0\u00a0\u0663\ud83d";
    private static final ZoneId ZONE = ZoneId.of("America/New_York");

    private final Random random = new Random(Long.getLong("seed", 7));

    private String damaged(String sample) {
        StringBuilder text = new StringBuilder(sample);
        for (int edits = random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            String noise = String.valueOf(NOISE.charAt(random.nextInt(NOISE.length())));
            int end = Math.min(text.length(), at + random.nextInt(3));
            text.replace(at, end, noise.repeat(random.nextInt(20) == 0 ? random.nextInt(3000) : random.nextInt(3)));
        }
        return text.toString();
    }

    private void fuzz(int rounds, Class<? extends Exception> refusal, Consumer<String> parser, String... samples) {
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            String text = damaged(samples[round % samples.length]);
            try {
                parser.accept(text);
            } catch (RuntimeException | StackOverflowError e) {
                if (!refusal.isInstance(e)) {
                    throw new AssertionError("Failed on <" + text + ">", e);
                }
                assertThat(e.getMessage()).isNotBlank();
                refused++;
            }
        }
        assertThat(refused).isStrictlyBetween(0, rounds);
    }

    @Test
    void amounts() {
        fuzz(10_000, IllegalArgumentException.class, Amount::parse, "5h30m", "-1.5d", "P1Y2M3DT4H5.5S", "1q", "250ms");
    }

    @Test
    void times() {
        fuzz(
                15_000,
                UsageException.class,
                text -> assertThat(Times.isInRange(Times.parse("--at", text, null, ZONE)))
                        .isTrue(),
                "2024-03-10T02:30:00.123+05:30",
                "9999-12-31 23:59",
                "Fri, 15 Mar 2024 1:30:00 PM GMT+1",
                "2024-03-15T22:30+09:00[Asia/Tokyo]",
                "2024年3月15日 下午2时30分",
                "03/04/2024 9:30",
                "1.7105094e9",
                "1710509400000000000");
    }

    @Test
    void timeFormats() {
        fuzz(
                5_000,
                UsageException.class,
                format -> Times.parse("--at", "15/03/2024 09:30", format, ZONE),
                "dd/MM/yyyy HH:mm[:ss]",
                "d/M/u' 'H:m");
    }

    @Test
    void conditions() {
        fuzz(
                3_000,
                UsageException.class,
                text -> new Reading().where(text).file("k,t,v\na,2024-03-15,1.5\n"),
                "v>=1.5e3",
                "k!=a,b",
                "t<2024-03-15T10:00");
    }

    @Test
    void filesAndMessages() {
        String table = "k;t;v\n\"a\";2024-03-15;1.022,5\r\nb;15.03.2024; \"2\"\n";
        String json = "{\"k\":\"a\",\"t\":1710509400,\"v\":1.5e1,\"x\":[{}]}";
        fuzz(
                3_000,
                UsageException.class,
                new Reading().named("any")::file,
                table,
                json,
                "[" + json + ",\n" + json + "]");
        MessageDecoder objects = new Reading().spec().messages();
        MessageDecoder rows = new Reading().columns("k", "t", "v").spec().messages();
        for (int round = 0; round < 3_000; round++) {
            assertStillReads(objects, json, "2024-03-15T13:30:00Z a 15");
            assertStillReads(rows, "\"a\",2024-03-15,1.5", "2024-03-15 a 1.5");
        }
    }

    @Test
    void theShortCutForTimesAgreesWithTheLongWay() throws UnreadableException {
        WallClock clock = new WallClock(ZONE);
        FixedWidthTimes shortCut = new FixedWidthTimes(clock);
        String[] samples = {
            "2024-02-29T23:59:59.1234-03:30",
            "1969/12/31 00:00Z",
            "03.11.2024 01:30:00",
            "2024-03-15",
            "2024-03-10 12:30:00 AM",
            "2024-11-03 01:30 PM",
            "2024-03-15 13:30:00.5 AM",
            "2024-03-15 09:30:00.123456 UTC",
            "2024-03-15 09:30:00+05",
            "2024-03-15 09:30 -0330"
        };
        int taken = 0;
        for (int round = 0; round < 50_000; round++) {
            Cell cell = Cell.of("t", damaged(samples[round % samples.length]));
            long time = shortCut.read(cell);
            if (time != Decoded.NO_TIME && cell.length() < 100) {
                assertThat(Instant.ofEpochMilli(time).plusNanos(shortCut.nanos()))
                        .as("%s", cell)
                        .isEqualTo(SpelledTimes.instant(cell, clock));
                taken++;
            }
        }
        assertThat(taken).isGreaterThan(5_000);
    }

    private void assertStillReads(MessageDecoder decoder, String good, String expected) {
        String bad = damaged(good);
        decoder.decode(Reading.bare(bad.getBytes(UTF_8), 0), "m");
        assertThat(Reading.show(decoder.decode(Reading.bare(good.getBytes(UTF_8), 0), "m")))
                .as("after <%s>", bad)
                .isEqualTo(expected);
    }

    @Test
    void anyQuotedCellComesBackWhereverTheReadsEnd() {
        Reading reading = new Reading().keys().value("v", TEXTS_AS_WRITTEN);
        for (int round = 0; round < 300; round++) {
            StringBuilder table = new StringBuilder("v,t\n");
            List<String> expected = new ArrayList<>();
            for (int row = 0; row < 10; row++) {
                String inner = damaged("a,\"b\"\r\nc").replace('\ud83d', '?').replaceAll("[\r\n]{9,}", "\n");
                String cell = "<" + inner.repeat(random.nextInt(4)) + ">";
                table.append('"' + cell.replace("\"", "\"\"") + "\",2024-03-15");
                table.append(List.of("\n", "\r", "\r\n").get(random.nextInt(3)));
                expected.add("2024-03-15  '" + cell + "'");
            }
            assertThat(reading.live(table.toString().getBytes(UTF_8), 1 + random.nextInt(200)))
                    .isEqualTo(expected);
        }
    }
}
