package dev.sash.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccumulatorMapTest {
    /** "Aa" and "BB" have the same hash, and so have all texts of equally many of them. */
    private static String colliding(int number) {
        return Integer.toBinaryString(1 << 12 | number).replace("0", "Aa").replace("1", "BB");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 50", "0, 100", "7, 50", "5000, 50"})
    void mergesAsAHashMapDoes(int expectedKeys, int percentColliding) {
        Random random = new Random(expectedKeys + percentColliding);
        Map<String, Integer> map = new AccumulatorMap<>(expectedKeys);
        Map<String, Integer> expected = new HashMap<>();
        for (int value = 0; value < 10_000; value++) {
            int number = random.nextInt(2000);
            String key = random.nextInt(100) < percentColliding ? colliding(number) : "key " + number;

            assertThat(map.merge(key, value, Integer::sum)).isEqualTo(expected.merge(key, value, Integer::sum));
        }

        assertThat(map.size()).isEqualTo(expected.size());
        assertThat(new HashMap<>(map)).isEqualTo(expected);
    }
}
