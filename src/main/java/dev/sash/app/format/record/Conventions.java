package dev.sash.app.format.record;

import dev.sash.app.model.UsageException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How far an input has to keep to one way of writing a value: one decimal mark, one order of day and month, one
 * currency sign. The first value that can be read only one way decides.
 */
public final class Conventions {
    public enum Scope {
        /** A {@link Survey} finds that value before any is read. */
        FILE,
        /** Values are taken as they come, and one that cannot be read yet, or that disagrees, is a reject. */
        STREAM,
        /** Each value stands alone, so that a message is read the same after a restart. */
        VALUE
    }

    /**
     * Is shown a file's records from the top. Every parallel reader makes the same survey, so they agree wherever their
     * own share of the file begins.
     */
    public interface Survey {
        /**
         * Takes in one record, and returns whether the survey is over.
         *
         * @param wholeRow all cells of a table's row, also those that the job does not use
         */
        boolean see(Fields record, Supplier<List<String>> wholeRow);

        /** Whether it starts at the first file of a folder. Otherwise each file has its own way. */
        default boolean spansFiles() {
            return false;
        }
    }

    private final Scope scope;
    private final Consumer<Survey> surveyor;
    /** Null unless a value that is not settled stops the run. */
    private final @Nullable Supplier<String> origin;

    private Conventions(Scope scope, Consumer<Survey> surveyor, @Nullable Supplier<String> origin) {
        this.scope = scope;
        this.surveyor = surveyor;
        this.origin = origin;
    }

    /** The origin is that of the record that is being decoded. */
    public static Conventions ofFile(Consumer<Survey> surveyor, Supplier<String> origin) {
        return new Conventions(Scope.FILE, surveyor, origin);
    }

    /** A cell may first be needed when a job has run for months, so one that is not settled only makes a reject. */
    public static Conventions ofLookupTable(Consumer<Survey> surveyor) {
        return new Conventions(Scope.FILE, surveyor, null);
    }

    public static Conventions ofStream() {
        return new Conventions(Scope.STREAM, survey -> {}, null);
    }

    public static Conventions ofSingleValues() {
        return new Conventions(Scope.VALUE, survey -> {}, null);
    }

    public Scope scope() {
        return scope;
    }

    /** Only a file has records to show. */
    public void run(Survey survey) {
        surveyor.accept(survey);
    }

    /** For a value that is undecided, or that disagrees with the others. In an input file, that stops the run. */
    public UnreadableException unsettled(Cell cell, String problem) {
        if (origin != null) {
            throw new UsageException(origin.get() + ": " + cell.describe() + " " + problem);
        }
        return cell.unreadable(problem);
    }
}
