package dev.sash.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(
        name = "completion",
        description = "Prints a script that makes bash or zsh complete commands and flags.",
        footer = {"%nExample:", "  source <(sash completion)"})
final class CompletionCommand implements SashCommand {
    @Override
    public int run(Call call) {
        CommandLine sash = new CommandLine(CommandSpec.create().name("sash").mixinStandardHelpOptions(true));
        Commands.NAMES.forEach(name -> sash.addSubcommand(name, Commands.named(name)));
        call.terminal().print(AutoComplete.bash("sash", sash));
        return ExitCode.DONE;
    }
}
