package dev.sash.app.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.format.binary.CellWriter;
import dev.sash.app.format.record.Cell;
import org.junit.jupiter.api.Test;

class CellWriterTest {
    @Test
    void notANumberIsMissingButWrittenSoThatNoDefaultReplacesIt() {
        Cell cell = new Cell("v");
        CellWriter out = new CellWriter(cell);
        assertThat(out.isEmpty()).isTrue();

        out.ofDouble(Double.NaN);

        assertThat(cell.isMissing()).isTrue();
        assertThat(out.isEmpty()).isFalse();
    }
}
