package dev.sash.app.cli;

import dev.sash.app.jobs.Job;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Row;
import dev.sash.app.sink.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command that runs a {@link Job} from an input to an output. */
abstract class JobCommand implements SashCommand {
    /** Checks the command's own flags, and makes its job. */
    abstract Job job();

    /** The value of {@code --alerts}, for a job that gives alerts. */
    @Nullable
    String alertsTo() {
        return null;
    }

    /** Further outputs that get every row. */
    List<Output<Row>> copies(Columns columns, boolean finite) {
        return List.of();
    }

    @Override
    public int run(Call call) throws Exception {
        throw new UnsupportedOperationException(job().toString());
    }
}
