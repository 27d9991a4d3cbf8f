package dev.sash.app.query;

import dev.sash.app.aggregate.Select;
import dev.sash.app.expression.ComputedFields;
import dev.sash.app.expression.Projection;
import dev.sash.app.expression.ReadAs;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Keys;
import dev.sash.app.model.Setting;
import dev.sash.app.model.ZoneKey;
import dev.sash.time.Amount;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spark Streaming's windowed word count. A word that leaves the window gets one last row with 0.
 *
 * @param text the field that holds the text
 * @param batch the size and the slide are multiples of it
 * @param windowing windows on a grid, which give one row each
 * @param select its only aggregate is that of {@link #COUNT}
 */
public record WordcountQuestion(String text, Amount batch, Windowing windowing, Select select) implements Question {
    public static final String WORD = "word";
    public static final Select COUNT = Select.parse("", "count", ComputedFields.NONE);

    @Override
    public String name() {
        return "wordcount";
    }

    public RowShape shape() {
        return RowShape.of(select, windowing);
    }

    private List<String> keys() {
        ZoneKey zone = zoneKey();
        return zone == null ? List.of(WORD) : List.of(WORD, zone.field());
    }

    public @Nullable String wordOf(String key) {
        return Keys.unpack(key, keys().size()).get(0);
    }

    /** Whether a word has one count per window, and no other column. */
    public boolean hasOneCurvePerWord() {
        return windowing.sizes().size() == 1
                && zoneKey() == null
                && select.columns().equals(COUNT.columns());
    }

    /** With a zone per key, a line's key has two fields as a row's has. The zone also stands in the word's place. */
    @Override
    public Projection projection() {
        ZoneKey zone = zoneKey();
        return new Projection(
                zone == null ? List.of() : List.of(zone.field(), zone.field()),
                List.of(new Projection.Value(text, ReadAs.TEXTS_AS_WRITTEN)));
    }

    @Override
    public Columns columns() {
        return shape().perKey(keys(), this);
    }

    @Override
    public Map<String, String> stateSettings() {
        Map<String, String> settings = windowing.stateSettings(name());
        settings.put(Setting.TEXT.label(), text);
        if (select.having() != null || !select.columns().equals(COUNT.columns())) {
            select.addTo(settings, Setting.AGG.label());
        }
        return settings;
    }
}
