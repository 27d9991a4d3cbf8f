package dev.sash.app.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.column.Selection;
import dev.sash.app.format.record.CellBatch;
import dev.sash.app.format.record.Conventions;
import dev.sash.app.format.record.DecimalMark;
import dev.sash.app.format.record.Fields;
import dev.sash.app.format.record.Framing;
import dev.sash.app.format.record.KeptRecord;
import dev.sash.app.format.record.Limits;
import dev.sash.app.format.record.RawRecords;
import dev.sash.app.format.record.RecordParser;
import dev.sash.app.format.record.Transcoder;
import dev.sash.app.format.record.Utf8;
import dev.sash.app.format.registry.RegistryUnavailableException;
import dev.sash.app.format.text.LineParser;
import dev.sash.app.format.time.TimeSpec;
import dev.sash.app.format.time.Times;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.OriginalRecord;
import dev.sash.app.model.Origins;
import dev.sash.app.model.ReadOrder;
import dev.sash.app.model.Reject;
import dev.sash.app.model.Setting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes messages that each hold one record, a batch at a time. Not for several threads. */
public final class MessageDecoder {
    private static final int BATCH_BYTES = 1 << 20;

    /** The messages of a batch, as ranges of one array. */
    private record Kept(byte[] bytes, int[] starts, int[] ends) {}

    private record MessageOrigins(
            long split, long[] offsets, @Nullable Kept messages, LongFunction<String> names, RecordParser parser)
            implements Origins {
        @Override
        public long split(int row) {
            return split;
        }

        @Override
        public long position(int row) {
            return offsets[row];
        }

        @Override
        public OriginalRecord original(int row) {
            return messages == null
                    ? OriginalRecord.NOT_KEPT
                    : new KeptRecord(
                            () -> names.apply(offsets[row]),
                            parser,
                            messages.bytes,
                            messages.starts[row],
                            messages.ends[row]);
        }
    }

    private final DecoderSpec spec;
    private final Charset charset;
    private final Fields fields;
    private final RecordDecoder decoder;
    private final MessageFields messageFields;
    private final RecordParser parser;
    private final CellBatch cells;

    // By row. Each message lies in the bytes of the cells, as a line of UTF-8.
    private final int[] starts = new int[Selection.MOST_ROWS + 1];
    private final int[] ends = new int[Selection.MOST_ROWS];
    private final long[] stamps = new long[Selection.MOST_ROWS];
    private final long[] offsets = new long[Selection.MOST_ROWS];
    private final DecimalMark[] usualMarks = new DecimalMark[Selection.MOST_ROWS];
    private final BitSet withoutRecord = new BitSet();

    /** The rows whose message is not to be parsed, with the problem unless it is a tombstone. */
    private final NavigableMap<Integer, Optional<String>> unparsed = new TreeMap<>();

    /** Twice as many messages as the short cut took last time, so that little of its work is ever wasted. */
    private int scannedAtOnce = 1;

    MessageDecoder(DecoderSpec spec) {
        this.spec = spec;
        this.fields = MessageFields.addedTo(spec.newFields());
        this.messageFields = new MessageFields(fields.names());
        this.cells = new CellBatch(fields.names().size());
        this.parser = InputFormat.ofMessages(spec).format().parser(spec.format(), fields, "the topic");
        this.charset = parser.readsText() ? spec.format().charset() : UTF_8;
        this.decoder = new RecordDecoder(spec, fields, cells, Conventions.ofSingleValues(), this::usualMark);
    }

    private DecimalMark usualMark() {
        return usualMarks[decoder.currentRow()];
    }

    /**
     * Starts the next batch with as many of these messages as fit. A tombstone is filtered.
     *
     * @throws RegistryUnavailableException if a schema cannot be looked up now. The batch then ends before that message
     */
    public void add(Iterator<? extends Message> messages) {
        int count = layOut(messages);
        try {
            while (cells.size() < count) {
                Integer next = unparsed.ceilingKey(cells.size());
                parseUpTo(next == null ? count : next);
                if (next != null) {
                    addWithoutRecord(Objects.requireNonNull(unparsed.get(next)).orElse(null));
                }
            }
        } finally {
            messageFields.fillIn(cells);
        }
    }

    /** Returns how many fit. */
    private int layOut(Iterator<? extends Message> messages) {
        boolean stamped = spec.time() == TimeSpec.Clock.KAFKA;
        boolean isUtf8 = charset.equals(UTF_8);
        int row = 0;
        for (; row < Selection.MOST_ROWS && cells.length() <= BATCH_BYTES && messages.hasNext(); row++) {
            Message message = messages.next();
            offsets[row] = message.offset();
            stamps[row] = stamped && message.timestamp() >= 0 ? message.timestamp() : Decoded.NO_TIME;
            messageFields.keep(row, message);
            byte[] bytes = message.bytes();
            int start = message.valueStart();
            int length = message.valueLength();
            if (length < 0) {
                unparsed.put(row, Optional.empty());
                length = 0;
            } else if (length > Limits.RECORD_BYTES) {
                unparsed.put(row, Optional.of(RejectDetails.TOO_LONG));
                length = RawRecords.KEPT_OF_A_LONG_RECORD;
            } else if (stamped && !Times.isInRange(stamps[row])) {
                unparsed.put(
                        row,
                        Optional.of("it has no usable timestamp (" + message.timestamp() + "); name a field with "
                                + Setting.TIME));
            }
            if (!isUtf8) {
                bytes = asUtf8(bytes, start, length);
                start = 0;
                length = bytes.length;
            }
            starts[row] = cells.appendLine(bytes, start, start + length);
            ends[row] = starts[row] + length;
        }
        starts[row] = cells.length();
        return row;
    }

    private void parseUpTo(int end) {
        boolean isText = parser.readsText();
        while (cells.size() < end) {
            int first = cells.size();
            if (!isText || !scan(first, Math.min(end, first + scannedAtOnce))) {
                parse(first, isText);
            }
            DecimalMark mark = parser.usualMark();
            for (int row = first; row < cells.size(); row++) {
                if (usualMarks[row] != mark) {
                    usualMarks[row] = mark;
                }
            }
        }
    }

    /** The parser's short cut over many lines. Returns whether it has added a row. */
    private boolean scan(int first, int end) {
        int scanned = parser.scanLines(cells, starts[first], starts[end]);
        int[] lines = cells.recordStarts();
        int row = first;
        // A message of several lines is no usual one.
        while (row < cells.size() && (row + 1 < cells.size() ? lines[row + 1] : scanned) == starts[row + 1]) {
            row++;
        }
        cells.cutTo(row);
        scannedAtOnce = 2 * (row - first) + 1;
        return row > first;
    }

    private void parse(int row, boolean isText) {
        int end = ends[row];
        while (isText && end > starts[row] && Framing.isBreak(cells.bytes()[end - 1])) {
            end--;
        }
        if (!cells.addParsed(starts[row], end, parser, fields)) {
            addWithoutRecord(parser instanceof LineParser ? null : "the message is empty");
        }
    }

    private void addWithoutRecord(@Nullable String problem) {
        int row = cells.addRow(0, 0);
        if (problem == null) {
            withoutRecord.set(row);
        } else {
            cells.markUnreadable(row, problem);
        }
    }

    /**
     * Decodes the messages that were added.
     *
     * @param split see {@link ReadOrder#split}
     * @param names gives the origin of the message at an offset
     */
    public Batch takeBatch(String topic, long split, LongFunction<String> names) {
        int size = cells.size();
        if (spec.time() == TimeSpec.Clock.ARRIVAL) {
            Arrays.fill(stamps, 0, size, System.currentTimeMillis());
        }
        Selection all = Selection.first(size);
        Batch batch = decoder.decode(
                withoutRecord.isEmpty() ? all : all.where(row -> !withoutRecord.get(row)),
                row -> stamps[row],
                topic,
                new MessageOrigins(
                        split, Arrays.copyOf(offsets, size), spec.keepOriginals() ? keep(size) : null, names, parser),
                (row, problem) -> reject(
                        Arrays.copyOfRange(cells.bytes(), starts[row], ends[row]), names.apply(offsets[row]), problem));
        unparsed.clear();
        withoutRecord.clear();
        cells.clear();
        return batch;
    }

    private Kept keep(int size) {
        return new Kept(
                Arrays.copyOf(cells.bytes(), starts[size]), Arrays.copyOf(starts, size), Arrays.copyOf(ends, size));
    }

    private Reject reject(byte[] message, String origin, String problem) {
        String text = parser.text(message, 0, message.length);
        String detail = RejectDetails.isInvalidText(message, problem, parser)
                ? Utf8.describeInvalid(charset.name())
                : RejectDetails.withMembers(problem, text, parser);
        if (parser.readsText() && message.length > 0 && message[0] == 0) {
            detail = "it starts with a zero byte, as the messages of a schema registry do; give " + Setting.INPUT_FORMAT
                    + " avro or protobuf, and " + Setting.SCHEMA_REGISTRY;
        }
        return Reject.unreadable(detail, new OriginalRecord.Written(origin, text));
    }

    /** Decodes one message by itself: as an event, a filtered record or a reject. */
    public Decoded decode(Message message, String origin) {
        add(List.of(message).iterator());
        return Objects.requireNonNull(takeBatch("", 0, offset -> origin).record(0));
    }

    /** What the last batch gave cause to say. Ask after each, until there is nothing. */
    public Decoded.@Nullable Note nextNote() {
        return decoder.nextNote();
    }

    private byte[] asUtf8(byte[] bytes, int start, int length) {

        try {
            return new Transcoder(new ByteArrayInputStream(bytes, start, length), charset).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void checkSample(String topic, List<? extends Message> sample) {
        FirstRecords first = new FirstRecords(spec, topic);
        for (Message message : sample) {
            Supplier<String> text =
                    () -> new String(message.bytes(), message.valueStart(), message.valueLength(), charset);
            if (message.valueLength() >= 0 && first.see(decode(message, topic), parser, text)) {
                return;
            }
        }
        // A few bad messages may be all that a young topic holds, and they must not keep a job from starting.
        if (first.records() >= Limits.FIRST_RECORDS) {
            first.finishSample();
        } else {
            first.requireSeen(true);
        }
    }
}
