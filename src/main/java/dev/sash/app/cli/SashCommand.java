package dev.sash.app.cli;

/** A command: a class with picocli's annotations, whose options are filled in before it runs. */
interface SashCommand {
    /** Returns the exit code. A wrong call throws {@link dev.sash.app.model.WrongCallException}. */
    int run(Call call) throws Exception;
}
