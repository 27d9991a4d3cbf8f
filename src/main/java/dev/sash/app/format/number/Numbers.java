package dev.sash.app.format.number;

import dev.sash.app.column.PackedDecimal;
import dev.sash.app.column.Selection;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.CellBatch;
import dev.sash.app.format.record.Conventions;
import dev.sash.app.format.record.Conventions.Scope;
import dev.sash.app.format.record.DecimalMark;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.model.Setting;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one input, all under one {@link DecimalMark}. Whole numbers need none. */
public final class Numbers {
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private static final String MEND =
            "say how numbers are written with " + Setting.LOCALE + ", such as en for 1,234.5 or de for 1.234,5";

    private final Conventions conventions;
    private final Scope scope;
    private final @Nullable DecimalMark stated;
    private final Supplier<DecimalMark> usual;
    private final Supplier<NumberFields> fields;
    private final CurrencySigns currencies;
    private boolean surveyed;
    private @Nullable DecimalMark mark;

    /** @param usual what is a decimal mark in this kind of input even before three digits */
    public Numbers(
            Conventions conventions,
            @Nullable Locale locale,
            Supplier<DecimalMark> usual,
            Supplier<NumberFields> fields) {
        this.conventions = conventions;
        this.scope = conventions.scope();
        this.stated = locale == null ? null : DecimalMark.of(locale);
        this.usual = usual;
        this.fields = fields;
        this.currencies = new CurrencySigns(conventions);
        this.mark = scope == Scope.STREAM ? stated : null;
    }

    /** The number, or null for a missing value. */
    @Nullable
    public BigDecimal require(Cell cell) throws UnreadableException {
        BigDecimal number = plain(cell);
        if (number != null || cell.isMissing()) {
            return number;
        }
        number = spelled(currencies.without(cell), cell, true);
        if (number == null && !cell.isMissingInAnyCase()) {
            throw cell.unreadable("is not a number"
                    + (ISO_DATE.matcher(cell.toString()).lookingAt()
                            ? "; SQL reads a time with cast(... as timestamp), as in max(cast(at as timestamp))"
                            : ""));
        }
        return number;
    }

    /** Whether the cell is a code such as 007, whose zeros would be lost in a number. */
    public static boolean isCode(Cell cell) {
        return cell.length() > 1 && cell.at(0) == '0' && Character.isDigit(cell.at(1));
    }

    /** The number, or null for anything else. */
    @Nullable
    public BigDecimal ifNumber(Cell cell) {
        if (cell.length() == 0 || (cell.at(0) > '9' && CurrencySigns.amount(cell) == null)) {
            return null;
        }
        try {
            BigDecimal number = plain(cell);
            return number != null ? number : spelled(currencies.without(cell), cell, false);
        } catch (UnreadableException noUsableNumber) {
            return null;
        }
    }

    private @Nullable BigDecimal plain(Cell cell) {
        long number = packed(cell);
        return number == PackedDecimal.NONE ? null : PackedDecimal.unpack(number);
    }

    /** Reads the commonest numbers of a column, and returns the rows that are left to be read singly. */
    public Selection readShort(CellBatch cells, int field, Selection rows, long[] packed) {
        return ShortNumbers.read(cells, field, rows, mark == null ? 0 : mark.symbol, packed);
    }

    /** The same where a cell may be text. It also leaves the cells that start with a zero, as a code such as 007 does. */
    public Selection readShortUnlessCode(CellBatch cells, int field, Selection rows, long[] packed) {
        boolean anyLeft = readShort(cells, field, rows, packed).size() > 0;
        byte[] bytes = cells.bytes();
        int[] starts = cells.starts(field);
        int[] ends = cells.ends(field);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.rows()[i];
            if (ends[row] - starts[row] > 1 && bytes[starts[row]] == '0') {
                packed[row] = PackedDecimal.NONE;
                anyLeft = true;
            }
        }
        return anyLeft ? rows.whereEqual(packed, PackedDecimal.NONE, true) : Selection.first(0);
    }

    /** The usual case: a sign, a few digits and perhaps the mark that is known to be right. Else {@link PackedDecimal#NONE}. */
    public long packed(Cell cell) {
        int length = cell.length();
        int first = length > 0 && cell.at(0) == '-' ? 1 : 0;
        if (length == first || length - first > PackedDecimal.DIGITS + 1) {
            return PackedDecimal.NONE;
        }
        long digits = 0;
        int scale = 0;
        for (int i = first; i < length; i++) {
            byte c = cell.at(i);
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if (scale == 0 && i < length - 1 && isKnownMark(c, cell)) {
                scale = length - 1 - i;
            } else {
                return PackedDecimal.NONE;
            }
        }
        return PackedDecimal.of(first == 0 ? digits : -digits, scale);
    }

    private boolean isKnownMark(byte c, Cell cell) {
        if (cell.kind() == Cell.Kind.JSON_NUMBER) {
            return c == '.';
        }
        if (mark != null) {
            return c == mark.symbol;
        }
        return scope == Scope.VALUE && c == (stated != null ? stated : usual.get()).symbol;
    }

    /** @param digits the cell without its currency sign */
    private @Nullable BigDecimal spelled(Cell digits, Cell cell, boolean required) throws UnreadableException {
        BigDecimal withPoint = DecimalMark.POINT.read(digits);
        if (cell.kind() == Cell.Kind.JSON_NUMBER) {
            return withPoint;
        }
        BigDecimal withComma = DecimalMark.COMMA.read(digits);
        if (withPoint == null ? withComma == null : withComma != null && withPoint.compareTo(withComma) == 0) {
            return withPoint;
        }
        DecimalMark chosen = choose(digits, withPoint != null, withComma != null, required);
        BigDecimal number = chosen == null ? null : chosen == DecimalMark.POINT ? withPoint : withComma;
        if (number != null || !required) {
            return number;
        }
        if (chosen != null && chosen == stated) {
            throw cell.unreadable(
                    "is not a number with " + chosen.description + ", which " + Setting.LOCALE + " asks for");
        }
        String problem = chosen == null
                ? "could be " + withPoint + " or " + withComma + "; " + MEND
                : "has " + chosen.other().description + ", but other numbers have " + chosen.description + "; " + MEND;
        throw conventions.unsettled(cell, problem);
    }

    private @Nullable DecimalMark choose(Cell cell, boolean fitsPoint, boolean fitsComma, boolean required) {
        if (scope == Scope.FILE && !surveyed) {
            NumberSurvey survey = new NumberSurvey(stated, usual.get(), fields.get());
            conventions.run(survey);
            mark = survey.result();
            surveyed = true;
        }
        // A survey does not see text that is computed, which then has to tell by itself.
        if (mark != null || (scope == Scope.FILE && fields.get().has(cell.name()))) {
            return mark;
        }
        DecimalMark own = stated != null ? stated : guess(cell.toAscii(), usual.get());
        if (fitsPoint != fitsComma) {
            own = fitsPoint ? DecimalMark.POINT : DecimalMark.COMMA;
        }
        if (scope == Scope.STREAM && required) {
            mark = own;
        }
        return own;
    }

    /** For a value like 1.234, which fits both: the usual mark is a decimal mark, but the other could be either. */
    static @Nullable DecimalMark guess(String ambiguous, DecimalMark usual) {
        return ambiguous.indexOf(usual.symbol) >= 0 ? usual : null;
    }
}
