package dev.sash.app.cli;

import dev.sash.time.Amount;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine;

/** The one way in which flags are read, from the command line, a job.yaml or the lab. */
final class Flags {
    private Flags() {}

    /** Fills in an object's options and returns it. {@link Failure} puts what this throws into words. */
    static <T> T parse(T options, List<String> args) {
        parser(options).parseArgs(args.toArray(String[]::new));
        return options;
    }

    static CommandLine parser(Object options) {
        return new CommandLine(options)
                // A field may well be named @timestamp.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Amount.class, Amount::parse)
                .registerConverter(ZoneId.class, ZoneId::of);
    }
}
