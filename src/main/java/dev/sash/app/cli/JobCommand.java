package dev.sash.app.cli;

import dev.sash.app.jobs.Job;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Row;
import dev.sash.app.model.WrongCallException;
import dev.sash.app.parse.DecoderSpec;
import dev.sash.app.run.Cluster;
import dev.sash.app.run.Counts;
import dev.sash.app.run.Destinations;
import dev.sash.app.run.Opening;
import dev.sash.app.run.Pipeline;
import dev.sash.app.run.Runner;
import dev.sash.app.sink.Output;
import dev.sash.app.sink.Terminal;
import dev.sash.app.source.Input;
import dev.sash.app.watermark.TimePolicy;
import dev.sash.time.Amount;
import dev.sash.time.WindowDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that runs a {@link Job} from an input to an output. */
abstract class JobCommand implements SashCommand {
    private static final int MOST_SUBTASKS = 32_768;

    @Spec
    private CommandSpec spec;

    @Mixin
    private InputOptions from;

    @Mixin
    private OutputOptions to;

    @Mixin
    private StreamOptions stream;

    @Option(
            names = "--parallelism",
            paramLabel = "N",
            description = "How many subtasks share the work. Never changes the results of a file.")
    private @Nullable Integer parallelism;

    @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A Flink setting. May be repeated.")
    private Map<String, String> settings = new LinkedHashMap<>();

    /** Checks the command's own flags, and makes its job. */
    abstract Job job();

    /** Whether the job gives alerts. */
    boolean hasAlerts() {
        return spec.commandLine().getParseResult().hasMatchedOption("--alert");
    }

    /** The value of {@code --alerts}, for a job that gives alerts. */
    @Nullable
    String alertsTo() {
        return null;
    }

    /** Further outputs that get every row. */
    List<Output<Row>> copies(Columns columns, boolean finite) {
        return List.of();
    }

    /** What a person at a terminal sees of an endless run, if not a table. */
    @Nullable
    Output<Row> liveView(Job job, Terminal terminal) {
        return null;
    }

    /** Whether records take the time at which they are read. */
    final boolean arrivalClock() {
        return from.arrivalClock();
    }

    @Override
    public final int run(Call call) throws Exception {
        if (parallelism != null && (parallelism < 1 || parallelism > MOST_SUBTASKS)) {
            throw new WrongCallException("--parallelism must be from 1 to 32768, but is " + parallelism + ".");
        }
        Job job = job();
        Input input = input(job, call);
        try (Destinations destinations = destinations(job, input.extent().isFinite(), call);
                Cluster cluster =
                        call.embedded() ? Cluster.embedded(Home.conf(), settings) : Cluster.provided(settings)) {
            Pipeline pipeline = new Pipeline("sash " + spec.name(), input, job, destinations);
            Counts counts =
                    new Runner(cluster, call.terminal()).run(pipeline, new Runner.Load(parallelism, inputBytes()));
            return counts.rejected() > 0 && !to.rejects().named() ? ExitCode.REJECTS : ExitCode.DONE;
        }
    }

    private Input input(Job job, Call call) {
        WindowDefinition grid = job.grid();
        ZoneId zone = job.columns().zone();
        DecoderSpec decoder = from.decoder(job.projection(), zone, grid == null ? Amount.ZERO : grid.offset());
        TimePolicy whenLive = stream.timePolicy(from.disorder(), arrivalClock(), grid, gap(), zone);
        // Before the input is opened, which may wait for a pipe.
        sayOpening(job, call.terminal());
        return from.input(decoder, whenLive, call.embedded() ? call.terminal().in() : null);
    }

    private Destinations destinations(Job job, boolean finite, Call call) throws IOException {
        Terminal terminal = call.terminal();
        Place alerts = hasAlerts() ? to.results().beside("alerts", alertsTo()) : null;
        List<Place> places = new ArrayList<>(List.of(to.results(), to.rejects()));
        if (alerts != null) {
            places.add(alerts);
        }
        Place.check(places, from.path(), finite);
        Output<Row> view = !finite && to.isForPeople(terminal) ? liveView(job, terminal) : null;
        return new Destinations(
                view != null ? view : to.openResults(job.columns(), finite, terminal),
                to.openRejects(terminal),
                alerts == null ? null : to.openAlerts(alerts, job.columns(), terminal),
                copies(job.columns(), finite));
    }

    private void sayOpening(Job job, Terminal terminal) {
        WindowDefinition grid = job.grid();
        terminal.say(Opening.line(grid, gap(), job.columns().zone()));
        String warning = grid == null ? null : Opening.offsetWarning(grid, Instant.now());
        if (warning != null) {
            terminal.say(warning);
        }
    }

    private long inputBytes() throws IOException {
        Path path = from.path();
        return path != null && Files.isRegularFile(path) ? Files.size(path) : -1;
    }

    /** The gap of the sessions, for a command that can have them. */
    private @Nullable Amount gap() {
        OptionSpec option = spec.findOption("--gap");
        return option == null ? null : option.getValue();
    }
}
