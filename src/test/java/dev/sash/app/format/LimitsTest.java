package dev.sash.app.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.format.record.Limits;
import dev.sash.app.model.Decoded;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static final String GOOD = "{\"k\":\"a\",\"t\":\"2024-03-15\",\"v\":1}";

    /** Prints what becomes of records that are larger than the heap. */
    public static void main(String[] args) throws IOException {
        print("in.csv", "k,t,v\n", "x", "\na,2024-03-15,1\n");
        print("in.csv", "k,t,v\n\"", "x,", "\na,2024-03-15,1\n");
        print("in.jsonl", GOOD + "\n{\"k\":", "[", "\n" + GOOD);
        print("in.json", "[" + GOOD + ",{\"k\":[", "1,\n", "1]},\n" + GOOD + "]");
    }

    private static void print(String name, String before, String repeated, String after) throws IOException {
        byte[] block = repeated.repeat(1 << 20).getBytes(UTF_8);
        RecordStream.Opener file = () -> {
            List<InputStream> parts = new ArrayList<>(List.of(new ByteArrayInputStream(before.getBytes(UTF_8))));
            for (int size = 0; size < 50 << 20; size += block.length) {
                parts.add(new ByteArrayInputStream(block));
            }
            parts.add(new ByteArrayInputStream(after.getBytes(UTF_8)));
            return new SequenceInputStream(Collections.enumeration(parts));
        };
        RecordStream stream = RecordStream.ofFile(new Reading().spec(), name, file, 0);
        for (Decoded record = stream.next(); record != null; record = stream.next()) {
            System.out.println(Reading.show(record));
        }
    }

    @Test
    void aRecordLargerThanTheHeapIsOneReject() throws Exception {
        Process small = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx40m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LimitsTest.class.getName())
                .redirectErrorStream(true)
                .start();
        String event = "2024-03-15 a 1";
        String tooLong = " it is longer than the limit for a record, 4 MiB; only its start is kept";
        assertThat(new String(small.getInputStream().readAllBytes(), UTF_8).lines())
                .containsSubsequence(
                        "in.csv:2" + tooLong,
                        event,
                        "in.csv:2" + tooLong,
                        event,
                        event,
                        "in.jsonl:2" + tooLong,
                        event,
                        event,
                        "in.json:1" + tooLong,
                        event);
        assertThat(small.waitFor()).isZero();
    }

    private static String decode(String value) {
        byte[] message = GOOD.replace(":1}", ":" + value + "}").getBytes(UTF_8);
        return Reading.show(new Reading().spec().messages().decode(Reading.bare(message, 0), "m"));
    }

    @Test
    void aRecordUpToTheLimitIsRead() {
        String padded = "1,\"x\":\"" + "x".repeat(Limits.RECORD_BYTES - GOOD.length() - 7) + "\"";
        assertThat(decode(padded)).isEqualTo("2024-03-15 a 1");
        assertThat(decode(" " + padded)).contains("4 MiB");
        String row = "a,2024-03-15,1," + "x".repeat(Limits.RECORD_BYTES - 15);
        assertThat(new Reading().file("k,t,v,x\n" + row + "\n" + row + "x\n"))
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("2024-03-15 a 1"),
                        second -> assertThat(second).contains("4 MiB"));
    }

    @Test
    void depthDigitsAndExponentsHaveLimits() {
        assertThat(decode("1,\"x\":" + "[".repeat(999) + "]".repeat(999))).isEqualTo("2024-03-15 a 1");
        assertThat(decode("1,\"x\":" + "[".repeat(1000) + "]".repeat(1000))).contains("depth", "1000");
        assertThat(decode("9".repeat(500))).endsWith(" " + "9".repeat(500));
        assertThat(decode("9".repeat(501))).contains("500 digits");
        assertThat(decode("\"" + "9".repeat(1_000_000) + "\""))
                .contains("500 digits")
                .hasSizeLessThan(200);
        assertThat(decode("1e400")).endsWith(" 1" + "0".repeat(400));
        assertThat(decode("1e-401")).contains("exponent");
        assertThat(decode("0e99999999999999")).contains("exponent");
    }
}
