package dev.wavesmith.iree.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.LongList;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An {@code ireeperf-jsonl} file, with the place and the type of each line. */
final class ExportFile {
    private static final int LONGEST_LINE = 1 << 26;
    private static final int BLOCK = 1 << 16;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final MemorySegment file;
    private final LongList starts = new LongList();
    private final List<RowType> types = new ArrayList<>();
    private long rows;
    /** How the latest row starts, up to the end of its type. */
    private String head = "";

    /** Reads rows for one thread. A row stays valid until the next one of its type is read. */
    final class Reader {
        private final Map<RowType, JsonRow> latest = new EnumMap<>(RowType.class);

        JsonRow row(int line) {
            JsonRow row = latest.computeIfAbsent(types.get(line), _ -> new JsonRow());
            return row.line() == line ? row : load(row, line, null);
        }
    }

    ExportFile(MemorySegment file) {
        MemorySegment mark = MemorySegment.ofArray(BYTE_ORDER_MARK);
        long afterMark = file.mismatch(mark);
        this.file = afterMark == mark.byteSize() ? file.asSlice(afterMark) : file;
        findLines();
    }

    /** The number of lines that are not blank. */
    long rows() {
        return rows;
    }

    /** Visits the rows of some types in order. Each is valid only during its visit, but see {@link #keep}. */
    void forEach(Set<RowType> wanted, BiConsumer<RowType, JsonRow> visit) {
        Reader reader = new Reader();
        for (int line = 0; line < types.size(); line++) {
            if (wanted.contains(types.get(line))) visit.accept(types.get(line), reader.row(line));
        }
    }

    /** A copy of a row that stays valid. */
    JsonRow keep(JsonRow row) {
        return load(new JsonRow(), row.line(), null);
    }

    private void findLines() {
        starts.add(0);
        JsonRow row = new JsonRow();
        byte[] block = new byte[BLOCK];
        for (long offset = 0; offset < file.byteSize(); offset += BLOCK) {
            int size = (int) Math.min(BLOCK, file.byteSize() - offset);
            MemorySegment.copy(file, ValueLayout.JAVA_BYTE, offset, block, 0, size);
            // A string is searched with vector instructions, which an array is not.
            addLines(new String(block, 0, size, ISO_8859_1), offset, row);
        }
        if (starts.get(types.size()) == file.byteSize()) return;
        starts.add(file.byteSize());
        types.add(typeOf(types.size(), row));
    }

    /** Most rows start as the one before does, and so have its type without being parsed. */
    private void addLines(String block, long offset, JsonRow row) {
        for (int start = -1, end; (end = block.indexOf('\n', start)) >= 0; start = end + 1) {
            starts.add(offset + end + 1);
            if (head.endsWith("\"") && block.startsWith(head, start) && block.charAt(end - 1) == '}') {
                rows++;
                types.add(types.getLast());
            } else {
                types.add(typeOf(types.size(), row));
            }
        }
    }

    private RowType typeOf(int line, JsonRow row) {
        head = "";
        long last = starts.get(line + 1) - 1;
        while (last >= starts.get(line) && Character.isWhitespace(file.get(ValueLayout.JAVA_BYTE, last))) last--;
        if (last < starts.get(line)) return RowType.BLANK_LINE;
        rows++;
        // Only a line that does not end as an object must is read to its end, for the sake of the error.
        boolean whole = file.get(ValueLayout.JAVA_BYTE, last) == '}';
        head = load(row, line, whole ? "record_type" : null).consumed();
        return RowType.named(row.text("record_type", ""));
    }

    private JsonRow load(JsonRow row, int line, @Nullable String lastName) {
        long size = starts.get(line + 1) - starts.get(line);
        if (size > LONGEST_LINE) throw new JsonRow.Malformed(line, "it is longer than 64 MiB");
        return row.load(file, starts.get(line), (int) size, line, lastName);
    }
}
