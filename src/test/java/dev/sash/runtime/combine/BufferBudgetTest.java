package dev.sash.runtime.combine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BufferBudgetTest {
    private final BufferBudget budget = new BufferBudget();
    private int slices = 2;

    @Test
    void staysLargeWhileEventsCombine() {
        assertThat(fill(2)).isEqualTo(65_536);
        assertThat(fill(2)).isEqualTo(65_536);
    }

    @Test
    void shrinksWhenTheyDoNotAndTriesAgainLater() {
        assertThat(fill(1)).isEqualTo(65_536);
        assertThat(IntStream.range(0, 8192).map(flush -> fill(1))).containsOnly(256);
        assertThat(fill(1)).isEqualTo(65_536);
    }

    @Test
    void growsAgainAtOnceForEventsThatAreScatteredInTime() {
        slices = 100;
        assertThat(IntStream.range(0, 3).map(flush -> fill(1))).containsExactly(65_536, 256, 65_536);
    }

    @Test
    void aFewAccumulatorsCannotGrowWithoutBound() {
        assertThat(fill(1 << 19)).isEqualTo(2);
    }

    @Test
    void partialsThatAreMadeInAdvanceTakeRoomUntilReleased() {
        assertThat(budget.tryReserve(40_000)).isTrue();
        assertThat(budget.tryReserve(40_000)).isFalse();
        assertThat(fill(2)).isEqualTo(25_536);
        budget.release(40_000);
        assertThat(fill(2)).isEqualTo(65_536);
    }

    /** Adds until the buffer is full, sends it, and returns how many partials it held. */
    private int fill(int eventsPerPartial) {
        int events = 0;
        int partials = 0;
        boolean full = false;
        while (!full) {
            boolean isNew = events++ % eventsPerPartial == 0;
            partials += isNew ? 1 : 0;
            full = budget.add(isNew);
        }
        budget.sent(partials, events, slices);
        return partials;
    }
}
