package dev.sash.app.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.CellBatch;
import dev.sash.app.format.record.Fields;
import dev.sash.app.format.record.RecordParser;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.Utf8;
import dev.sash.app.model.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks a job's fields from JSON objects. One Jackson parser is kept, and fed one record after another. */
public final class JsonFieldParser implements RecordParser {
    /** A place in a record that a field lies at or under. {@code a.b} is {@code b} inside {@code a}, or one name. */
    private static final class Place {
        final Map<String, Place> inside = new HashMap<>();

        @Nullable
        Cell cell;

        boolean seen;
    }

    private final Fields fields;
    private final Map<String, Place> places = new HashMap<>();
    private final Place top = new Place();
    private final Feed feed = new Feed();
    private final Rest rest = new Rest();
    private final JsonScanner scanner;

    private @Nullable JsonParser parser;

    public JsonFieldParser(Fields fields) {
        this.fields = fields;
        this.scanner = new JsonScanner(fields.names());

        for (String name : fields.names()) {
            for (int end = 1; end <= name.length(); end++) {
                if (end == name.length() || name.charAt(end) == '.') {
                    addPlace(name.substring(0, end));
                }
            }
            place(name).cell = fields.get(name);
        }
    }

    private void addPlace(String path) {
        top.inside.put(path.intern(), place(path));
        for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
            place(path.substring(0, dot)).inside.put(path.substring(dot + 1).intern(), place(path));
        }
    }

    private Place place(String path) {
        return places.computeIfAbsent(path, unused -> new Place());
    }

    /** A field that was null has been seen. */
    @Override
    public List<String> unseen() {
        return fields.required().stream().filter(name -> !place(name).seen).toList();
    }

    @Override
    public List<String> names(String record) {
        return JsonRecords.fieldNames(record);
    }

    @Override
    public boolean parse(byte[] bytes, int from, int to) throws UnreadableException {
        int start = from;
        while (start < to && bytes[start] >= 0 && bytes[start] <= ' ') {
            start++;
        }
        if (start == to || bytes[start] != '{') {
            return parseOddStart(bytes, start, to);
        }
        fields.clear();
        feed.give(bytes, start, to);
        JsonParser json = parser;
        // A parser is used again only after a record that it read to the end.
        parser = null;
        try {
            json = json != null ? json : JsonRecords.FACTORY.createParser(feed);
            json.nextToken();
            readObject(json, top);
            json.releaseBuffered(rest);
            rest.write(bytes, feed.position, to - feed.position);
        } catch (IOException e) {
            throw new UnreadableException(describe(e));
        }
        parser = json;
        scanner.learn(bytes, start, to);
        return true;
    }

    @Override
    public int scanLines(CellBatch batch, int from, int to) {
        return scanner.scan(batch, from, to);
    }

    @Override
    public boolean isWholeAfter(byte last) {
        return last == '}' || last == ']' || RecordParser.super.isWholeAfter(last);
    }

    private boolean parseOddStart(byte[] bytes, int from, int to) throws UnreadableException {
        String text = Utf8.decode(bytes, from, to);
        if (text.startsWith("\ufeff{")) {
            return parse(bytes, from + 3, to);
        }
        if (text.isEmpty() || text.startsWith("//")) {
            return false;
        }
        throw new UnreadableException(UnreadableException.quote(text) + " is not a JSON object; for other input, give "
                + Setting.INPUT_FORMAT + " or " + Setting.PATTERN);
    }

    /** Reads the members of an object that has just been opened. */
    void readObject(JsonParser json) throws IOException {
        readObject(json, top);
    }

    private void readObject(JsonParser json, Place object) throws IOException {
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            readValue(json, json.nextToken(), object.inside.get(name));
        }
    }

    private void readValue(JsonParser json, JsonToken token, @Nullable Place place) throws IOException {
        if (place == null) {
            json.skipChildren();
            return;
        }
        place.seen = true;
        if (place.cell != null && token.isStructStart()) {
            place.cell.setEmpty(Cell.Kind.STRUCTURE);
        } else if (place.cell != null && token != JsonToken.VALUE_NULL) {
            Cell.Kind kind = token.isNumeric() ? Cell.Kind.JSON_NUMBER : Cell.Kind.TEXT;
            place.cell.set(json.getTextCharacters(), json.getTextOffset(), json.getTextLength(), kind);
        }
        if (token == JsonToken.START_OBJECT) {
            readObject(json, place);
        } else if (token == JsonToken.START_ARRAY) {
            int index = 0;
            for (JsonToken item = json.nextToken(); item != JsonToken.END_ARRAY; item = json.nextToken()) {
                readValue(json, item, place.inside.get(Integer.toString(index++)));
            }
        }
    }

    private String describe(IOException e) {
        String problem =
                String.valueOf(e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage());
        if (e instanceof StreamConstraintsException) {
            return "the JSON is beyond a limit: " + problem.replaceFirst(", from `.*`", "");
        }
        return feed.ranDry
                ? "the JSON is cut short"
                : "it is not valid JSON: " + problem.replaceFirst("(?s)(: enable `| \\(for | \\(not recognized).*", "");
    }

    @Override
    public String toJson(String record) {
        return record.substring(record.indexOf('{'), record.lastIndexOf('}') + 1);
    }

    private static final class Feed extends InputStream {
        private byte[] bytes = {};
        private int position;
        private int end;
        private boolean ranDry;

        void give(byte[] record, int from, int to) {
            bytes = record;
            position = from;
            end = to;
            ranDry = false;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int count = Math.min(length, end - position);
            System.arraycopy(bytes, position, target, offset, count);
            position += count;
            ranDry = count == 0;
            return ranDry ? -1 : count;
        }

        @Override
        public int read() {
            return position < end ? bytes[position++] & 0xff : -1;
        }
    }

    /** Takes what follows the object. A second value there would be lost in silence. */
    private static final class Rest extends OutputStream {
        @Override
        public void write(int b) throws IOException {
            if (b != ',' && (b < 0 || b > ' ')) {
                throw new IOException("there is more after the end of the object");
            }
        }
    }
}
