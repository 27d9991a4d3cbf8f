package dev.sash.app.sink;

import org.apache.flink.streaming.api.datastream.DataStream;

/** Rejects or alerts on standard error, each as it comes. */
public final class ErrorConsole<T> implements Output<T> {
    private final Terminal terminal;
    private final Lines<T> lines;

    public ErrorConsole(Terminal terminal, Lines<T> lines) {
        this.terminal = terminal;
        this.lines = lines;
    }

    @Override
    public void attach(DataStream<T> values, String name, Channel toClient) {
        toClient.send(values, name, value -> terminal.say(lines.line(value)));
    }

    @Override
    public String place() {
        return "standard error";
    }
}
