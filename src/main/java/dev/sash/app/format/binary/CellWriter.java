package dev.sash.app.format.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sash.app.column.EightBytes;
import dev.sash.app.column.PackedDecimal;
import dev.sash.app.display.Decimals;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.Limits;
import dev.sash.app.format.record.UnreadableException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HexFormat;

/**
 * Writes typed values into one cell, which reads as JSON would spell them. So a field of any type can be a key, a
 * number or a time, by the same rules as in every other format.
 */
public final class CellWriter {
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final int NANOS_IN_A_SECOND = 1_000_000_000;
    private static final int SECONDS_IN_A_DAY = 86_400;
    private static final int DATE_LENGTH = "2024-03-15".length();
    private static final int SECONDS_LENGTH = "2024-03-15T09:30:00".length();
    private static final long FIRST_DAY = LocalDate.of(Limits.FIRST_YEAR, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(Limits.LAST_YEAR, 12, 31).toEpochDay();
    /** No two decimals below this many units are the same double. */
    private static final double EXACT_IN_A_DOUBLE = 1e15;

    private static final double EXACT_IN_A_FLOAT = 1e6;
    private static final int MOST_QUICK_PLACES = 10;

    private final Cell cell;
    /** The date of a time stays here for the next one. */
    private final byte[] ascii = new byte[32];

    private long writtenDay = Long.MIN_VALUE;

    public CellWriter(Cell cell) {
        this.cell = cell;
    }

    public void text(byte[] utf8, int from, int to) throws UnreadableException {
        cell.pointChecked(utf8, from, to);
    }

    public void text(String text) {
        cell.set(text, Cell.Kind.TEXT);
    }

    public void flag(boolean value) {
        byte[] text = value ? TRUE : FALSE;
        cell.point(text, 0, text.length, Cell.Kind.TEXT);
    }

    public void hex(byte[] bytes, int from, int to) {
        text(HexFormat.of().formatHex(bytes, from, to));
    }

    /** False for a number that has no text, as NaN has none. */
    public boolean isEmpty() {
        return cell.length() == 0 && cell.kind() != Cell.Kind.PACKED && cell.kind() != Cell.Kind.JSON_NUMBER;
    }

    public void missing() {
        cell.setEmpty(Cell.Kind.TEXT);
    }

    /** A record, a list or a map. */
    public void structure() {
        cell.setEmpty(Cell.Kind.STRUCTURE);
    }

    public void whole(long value) {
        decimal(value, 0);
    }

    /** Only the lower 32 bits count, and the highest of them is the sign. */
    public void whole32(long bits) {
        whole(bits << Integer.SIZE >> Integer.SIZE);
    }

    public void unsigned(long value) {
        if (value >= 0) {
            whole(value);
        } else {
            number(Long.toUnsignedString(value));
        }
    }

    /** The number {@code units / 10^scale}. */
    public void decimal(long units, int scale) {
        long packed = PackedDecimal.of(units, scale);
        if (packed == PackedDecimal.NONE) {
            spell(units, scale);
        } else {
            cell.setPacked(packed);
        }
    }

    private void spell(long units, int scale) {
        if (scale == 0) {
            number(Long.toString(units));
        } else {
            decimal(BigDecimal.valueOf(units, scale));
        }
    }

    /** The units are in two's complement, with the highest byte first. */
    public void decimal(byte[] units, int from, int to, int scale) throws UnreadableException {
        int length = to - from;
        if (length <= Long.BYTES) {
            decimal(Long.reverseBytes(EightBytes.at(units, from, to)) >> (Long.SIZE - Byte.SIZE * length), scale);
        } else if (length <= Limits.NUMBER_DIGITS) {
            decimal(new BigDecimal(new BigInteger(units, from, length), scale));
        } else {
            throw new UnreadableException(cell.name() + " is longer than the limit for a number");
        }
    }

    public void decimal(BigDecimal value) {
        boolean isShort = value.scale() >= -Limits.NUMBER_EXPONENT && value.scale() <= Limits.NUMBER_EXPONENT;
        number(isShort ? value.toPlainString() : value.toString());
    }

    /** The shortest decimal that stands for the value: 0.1, not 0.1000000000000000055. */
    public void ofDouble(double value) {
        for (int scale = 0; scale <= MOST_QUICK_PLACES; scale++) {
            double power = (double) Decimals.tenTo(scale);
            double units = Math.rint(value * power);
            if (Math.abs(units) < EXACT_IN_A_DOUBLE && units / power == value) {
                decimal((long) units, scale);
                return;
            }
        }
        shortest(value, NumberOutput.toString(value, true));
    }

    public void ofFloat(float value) {
        for (int scale = 0; scale <= MOST_QUICK_PLACES; scale++) {
            double power = (double) Decimals.tenTo(scale);
            double units = Math.rint(value * power);
            if (Math.abs(units) < EXACT_IN_A_FLOAT && (float) (units / power) == value) {
                decimal((long) units, scale);
                return;
            }
        }
        shortest(value, NumberOutput.toString(value, true));
    }

    private void shortest(double value, String text) {
        if (Double.isFinite(value)) {
            decimal(new BigDecimal(text).stripTrailingZeros());
        } else {
            number(Double.isNaN(value) ? "" : text);
        }
    }

    private void number(String text) {
        cell.set(text, Cell.Kind.JSON_NUMBER);
    }

    public void date(long epochDay) {
        if (writeDate(epochDay)) {
            cell.point(ascii, 0, DATE_LENGTH, Cell.Kind.TEXT);
        }
    }

    /** So many parts of a second after midnight. */
    public void timeOfDay(long count, int perSecond) throws UnreadableException {
        if (count < 0 || count / perSecond >= SECONDS_IN_A_DAY) {
            throw new UnreadableException(cell.name() + " is not a time of day");
        }
        LocalTime time = LocalTime.ofNanoOfDay(count * (NANOS_IN_A_SECOND / perSecond));
        text(time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString());
    }

    /** Unless it is in UTC, the time is on a clock whose zone is not known. */
    public void time(long epochSecond, int nanos, boolean utc) {
        long day = Math.floorDiv(epochSecond, SECONDS_IN_A_DAY);
        int second = (int) (epochSecond - day * SECONDS_IN_A_DAY);
        if (!writeDate(day)) {
            return;
        }
        pair('T', second / 3600, DATE_LENGTH);
        pair(':', second / 60 % 60, DATE_LENGTH + 3);
        pair(':', second % 60, DATE_LENGTH + 6);
        int at = SECONDS_LENGTH;
        if (nanos != 0) {
            int places = nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : 9;
            ascii[at] = '.';
            at += 1 + places;
            digits(places == 3 ? nanos / 1_000_000 : places == 6 ? nanos / 1000 : nanos, places, at);
        }
        ascii[at] = 'Z';
        cell.point(ascii, 0, utc ? at + 1 : at, Cell.Kind.TEXT);
    }

    /** False for a day outside the known years, which often means never. It becomes text that is no time. */
    private boolean writeDate(long epochDay) {
        if (epochDay == writtenDay) {
            return true;
        }
        if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
            text(epochDay < 0 ? "before the year " + Limits.FIRST_YEAR : "after the year " + Limits.LAST_YEAR);
            return false;
        }
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        digits(date.getYear(), 4, 4);
        pair('-', date.getMonthValue(), 4);
        pair('-', date.getDayOfMonth(), 7);
        writtenDay = epochDay;
        return true;
    }

    private void pair(char before, int value, int at) {
        ascii[at] = (byte) before;
        digits(value, 2, at + 3);
    }

    /** Writes so many digits that they end at an index. */
    private void digits(int value, int count, int end) {
        for (int at = end - 1, rest = value; at >= end - count; at--, rest /= 10) {
            ascii[at] = (byte) ('0' + rest % 10);
        }
    }
}
