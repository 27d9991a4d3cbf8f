package dev.sash.app.cli;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The pages of {@code --help}. */
final class Help {
    private static final int WIDTH = 100;
    private static final int NAME_WIDTH = 24;

    /** The flags that nearly every call needs come first. */
    private static final List<String> FIRST = List.of("--from", "--time", "--key", "--size", "--agg", "--to");

    private Help() {}

    static String version() {
        return "Sash " + Objects.requireNonNullElse(Help.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    static String overview() {
        StringBuilder page = new StringBuilder("""
                Sash runs time windows on Apache Flink, and accounts for every record.

                Usage: sash COMMAND [FLAGS]

                Commands:
                """);
        for (String name : Commands.NAMES) {
            CommandSpec command = Commands.named(name).getCommandSpec();
            page.append(entry(name, 12, command.usageMessage().description()[0].replace("%%", "%")));
        }
        List<String> jobs = JobFolder.readyMadeNames();
        if (!jobs.isEmpty()) {
            page.append("\nReady-made jobs, for 'sash run':\n");
            jobs.forEach(job -> page.append(entry(
                    "jobs/" + job,
                    NAME_WIDTH,
                    JobFolder.read(Home.jobs().resolve(job).toString()).about())));
        }
        return page + """

                Example:
                  sash aggregate --from orders.csv --time time --key shop --size 1d --zone Europe/Paris

                'sash COMMAND --help' shows a command's flags, and 'sash --version' the version.
                """;
    }

    private static String entry(String name, int width, String text) {
        return ("  " + name + " ".repeat(Math.max(1, width - name.length())) + text).stripTrailing() + "\n";
    }

    static String of(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        spec.name("sash " + spec.name()).parser().separator(" ");
        spec.usageMessage()
                .width(WIDTH)
                .longOptionsMaxWidth(NAME_WIDTH + 2)
                .abbreviateSynopsis(true)
                .optionListHeading("%n");
        command.setHelpFactory((ofCommand, colors) -> new CommandLine.Help(ofCommand, colors) {
            @Override
            public Comparator<OptionSpec> createDefaultOptionSort() {
                return Comparator.comparingInt(Help::rank);
            }
        });
        return command.getUsageMessage(Ansi.OFF);
    }

    private static int rank(OptionSpec option) {
        int index = FIRST.indexOf(option.longestName());
        return index < 0 ? FIRST.size() : index;
    }
}
