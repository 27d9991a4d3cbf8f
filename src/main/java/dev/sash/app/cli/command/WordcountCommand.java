package dev.sash.app.cli.command;

import dev.sash.app.aggregate.Select;
import dev.sash.app.cli.option.GridOptions;
import dev.sash.app.cli.option.SelectOptions;
import dev.sash.app.cli.option.ZoneFieldOptions;
import dev.sash.app.expression.Projection;
import dev.sash.app.expression.sql.Scope;
import dev.sash.app.model.UsageException;
import dev.sash.app.model.ZoneKey;
import dev.sash.app.query.Windowing;
import dev.sash.app.query.WordcountQuestion;
import dev.sash.time.Amount;
import dev.sash.time.WindowDefinition;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "wordcount",
        description = "Spark Streaming's windowed word count.",
        footer = {
            "%nExample, with nc -lk 9999 in another terminal:",
            "  sash wordcount --from socket://localhost:9999 --batch 3s --size 6s"
        })
final class WordcountCommand extends JobCommand {
    @Mixin
    private GridOptions grid;

    @Mixin
    private ZoneFieldOptions zoneField;

    @Mixin
    private SelectOptions select;

    @Option(
            names = "--batch",
            paramLabel = "AMOUNT",
            description =
                    "Spark's batch interval: --size and --slide are multiples of it, and the slide defaults to one"
                            + " batch. Default: 1s.")
    private Amount batch = Amount.parse("1s");

    @Option(
            names = "--text",
            paramLabel = "FIELD",
            description = "The field that holds the text, in CSV or JSON. Default: the whole line of text input.")
    private String text = Projection.LINE;

    @Override
    WordcountQuestion question() {
        List<WindowDefinition> sizes = grid.definitions(batch.requirePositive("batch"), null);
        for (WindowDefinition windows : sizes) {
            requireWholeBatches("--size", windows.size());
            requireWholeBatches("--slide", windows.slide());
        }
        List<String> keys = zoneField.after(List.of(WordcountQuestion.WORD));
        ZoneKey zoneKey = zoneField.zoneKey(keys, grid.givenZone());
        if (zoneKey != null && keys.size() == 1) {
            throw new UsageException("--zone-field cannot be 'word', which is the column of the words. Give the field"
                    + " another name: --let 'zone = word' --zone-field zone.");
        }
        Scope row = rowScope(keys, List.of());
        Select result = having().select(select.columns("--agg", null, row), row, List.of());
        if (!WordcountQuestion.COUNT.aggregates().containsAll(result.aggregates())) {
            throw new UsageException(
                    "--select and --having see only word and count here, since wordcount has no other aggregate.");
        }
        return new WordcountQuestion(text, batch, Windowing.of(sizes, zoneKey), result);
    }

    private void requireWholeBatches(String flag, Amount amount) {
        if (amount.wholeTimes(batch) < 1) {
            throw new UsageException(flag + " " + amount + " is not a multiple of --batch " + batch
                    + ". As in Spark Streaming, windows are made of whole batches");
        }
    }
}
