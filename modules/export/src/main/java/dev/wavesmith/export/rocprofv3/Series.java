package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.base.TextBuffer;
import java.nio.file.Path;
import java.util.List;

/** A file that is mostly one array of rows in the order of time. It is not written if there are none. */
final class Series {
    private final TextFile file = new TextFile();
    private final String field;
    private long count;
    private long begin;
    private long end;

    Series(Path path, String field) {
        this.field = field;
        file.start(path).append('{').appendJson(field).append(":[");
    }

    /** The first cell is the time. */
    void add(long until, long... cells) {
        if (count == 0) begin = cells[0];
        end = until;
        Json.row(file.text, count++ == 0, cells);
        file.flushIfFull();
    }

    boolean isEmpty() {
        return count == 0;
    }

    void finish() {
        if (isEmpty()) return;
        file.text.append("]}");
        file.flush();
    }

    /** Also says what the rows are. {@code more} holds further members, each after a comma. */
    void finish(String type, List<String> schema, String more) {
        if (isEmpty()) return;
        TextBuffer out = file.text.append("],\"type\":").appendJson(type).append(more);
        out.append(",\"begin_time\":").append(begin).append(",\"end_time\":").append(end);
        Json.write(schema, out.append(',').appendJson(field + "_schema").append(':'));
        out.append(',').appendJson(field + "_count").append(':').append(count).append('}');
        file.flush();
    }

    /** Its entry in {@code filenames.json}. */
    List<Object> entry() {
        return List.of(List.of(file.name(), begin, end));
    }
}
