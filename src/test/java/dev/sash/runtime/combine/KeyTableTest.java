package dev.sash.runtime.combine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private final KeyTable<String, Integer> table = new KeyTable<>(0);

    @Test
    void losesNothingAsItGrowsWithKeysThatCollideOrAreOnlyAppended() {
        Random random = new Random(1);
        Map<String, Integer> expected = new HashMap<>();
        for (int event = 0; event < 20_000; event++) {
            String key = random.nextInt(10) == 0 ? colliding(random.nextInt(64)) : "k" + random.nextInt(3000);
            expected.merge(key, 1, Integer::sum);
            int slot = table.find(key);
            if (random.nextInt(20) == 0) {
                table.append(key, 1, 1);
            } else if (slot == KeyTable.ABSENT) {
                table.put(key, 1, 1);
            } else {
                table.update(slot, table.value(slot) + 1);
            }
        }
        Map<String, Integer> found = new HashMap<>();
        for (int i = 0; i < table.size(); i++) {
            int slot = table.slotAt(i);
            assertThat(table.value(slot)).isEqualTo(table.count(slot));
            found.merge(table.key(slot), table.count(slot), Integer::sum);
        }
        assertThat(found).isEqualTo(expected);
        assertThat(table.size()).isLessThan(6000);
        assertThat(table.findsAllKeys()).isFalse();
    }

    @Test
    void keepsItsKeysWhenRenewed() {
        table.put("a", 1, 5);
        table.put("b", 2, 6);
        table.put("a", 3, 7);
        assertThat(table.get("a")).isEqualTo(3);
        table.renew(() -> 0);
        assertThat(table.keys(0, table.size())).containsExactly("a", "b");
        assertThat(table.get("b")).isZero();
        assertThat(table.count(table.find("b"))).isZero();
        assertThat(table.get("c")).isNull();
    }

    private static String colliding(int number) {
        return Integer.toBinaryString(64 + number).replace("0", "Aa").replace("1", "BB");
    }
}
