package dev.sash.app.cli;

import dev.sash.app.jobs.AggregateJob;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.WrongCallException;
import dev.sash.app.parse.DecoderSpec;
import dev.sash.app.sink.Format;
import dev.sash.app.sink.IsoTimes;
import dev.sash.app.sink.Terminal;
import dev.sash.app.sink.TerminalText;
import dev.sash.app.teach.Json;
import dev.sash.app.teach.Scheme;
import dev.sash.app.teach.trace.Entry;
import dev.sash.app.teach.trace.LiveTracer;
import dev.sash.app.teach.trace.TraceText;
import dev.sash.app.teach.trace.Tracer;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "trace",
        description = "Runs Flink's own window operator on an input, and prints each step.",
        footer = {
            "%nExamples:",
            "  sash trace jobs/late-data",
            "  sash trace --from - --columns sensor,time --time time --key sensor --size 15s"
        })
final class TraceCommand implements SashCommand {
    @Mixin
    private InputOptions input;

    @Mixin
    private WindowOptions windows;

    @Mixin
    private AggregateOptions aggregates;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default) for people, or jsonl: an object per step.")
    private Format format = Format.TABLE;

    @Override
    public int run(Call call) throws Exception {
        Terminal terminal = call.terminal();
        Scheme scheme = Schemes.of(windows, input.disorder());
        AggregateJob job = aggregates.job(windows);
        DecoderSpec decoder = input.decoder(job.projection(), windows.zone(), windows.offset());
        Function<Entry, String> writer = writer(scheme, terminal);
        boolean live = input.path() == null;
        terminal.say(scheme.title() + ", with a disorder of " + scheme.disorder() + ".");
        try (LiveTracer tracer =
                new LiveTracer(new Tracer(scheme, job, entry -> terminal.print(writer.apply(entry))))) {
            if (live) {
                tracer.startClock(input.arrivalClock());
            }
            input.forEach(decoder, terminal.in(), (record, stream) -> {
                if (record instanceof Decoded.Note note) {
                    terminal.say(note.count() == 0 ? note.text() : note.count() + " " + note.text());
                } else {
                    tracer.accept(record);
                }
            });
            terminal.say(tracer.finish().toString());
        }
        return 0;
    }

    private Function<Entry, String> writer(Scheme scheme, Terminal terminal) {
        return switch (format) {
            case TABLE -> new TraceText(scheme.labels(), terminal.isInteractive() && System.getenv("NO_COLOR") == null);
            case JSONL ->
                entry -> TerminalText.escape(Json.write(entry.fields(time -> IsoTimes.format(time, scheme.zone()))))
                        + "\n";
            case CSV -> throw new WrongCallException("A trace is no table of cells: give --format jsonl, not csv.");
        };
    }
}
