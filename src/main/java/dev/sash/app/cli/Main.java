package dev.sash.app.cli;

import java.util.List;

/** The entry of {@code ./sash} and of {@code flink run sash.jar}. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {}

    /** Runs a command in this process, and returns its exit code. */
    public static int run(List<String> args, Call call) {
        try {
            String name =
                    Character.toUpperCase(args.get(0).charAt(0)) + args.get(0).substring(1);
            SashCommand command = Class.forName("dev.sash.app.cli." + name + "Command")
                    .asSubclass(SashCommand.class)
                    .getDeclaredConstructor()
                    .newInstance();
            return Flags.parse(command, args.subList(1, args.size())).run(call);
        } catch (Exception e) {
            Failure failure = Failure.of(e);
            call.terminal().say(failure.message());
            return failure.exitCode();
        }
    }
}
