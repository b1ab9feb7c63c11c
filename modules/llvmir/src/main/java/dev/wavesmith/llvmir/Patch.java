package dev.wavesmith.llvmir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.base.TextBuffer;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Replacements of ranges in a text, which must not overlap. Insertions at one place keep their order. */
public final class Patch {
    private record Splice(int start, int end, String text) {}

    private static final Comparator<Splice> IN_ORDER =
            (a, b) -> a.start != b.start ? Integer.compare(a.start, b.start) : Integer.compare(a.end, b.end);

    private final SourceText source;
    private final List<Splice> splices = new ArrayList<>();

    public Patch(SourceText source) {
        this.source = source;
    }

    public Patch replace(int start, int end, String text) {
        splices.add(new Splice(start, end, text));
        return this;
    }

    public Patch insert(int at, String text) {
        return replace(at, at, text);
    }

    void addAll(Patch other) {
        splices.addAll(other.splices);
    }

    /** Puts the changes in order ahead of time, which a thread can do for its part of a larger patch. */
    void sort() {
        splices.sort(IN_ORDER);
    }

    /** Inserts before whatever else is inserted there. */
    void insertFirst(int at, String text) {
        splices.addFirst(new Splice(at, at, text));
    }

    /** Removes a statement with its indentation, and its line break if that comes next. */
    void removeLine(int start, int end) {
        int lineBreak = source.startsWith("\n", end) ? 1 : source.startsWith("\r\n", end) ? 2 : 0;
        replace(source.indentStart(start), end + lineBreak, "");
    }

    public boolean isEmpty() {
        return splices.isEmpty();
    }

    public void writeTo(OutputStream out) {
        TextBuffer buffer = new TextBuffer(out);
        writeTo(buffer);
        buffer.flush();
    }

    public void writeTo(TextBuffer out) {
        write(0, source.length(), out);
    }

    /** The patched text of a range that holds all the changes. */
    String result(int start, int end) {
        TextBuffer out = new TextBuffer();
        write(start, end, out);
        return new String(out.toByteArray(), ISO_8859_1);
    }

    private void write(int start, int end, TextBuffer out) {
        sort();
        int copied = start;
        for (Splice splice : splices) {
            out.append(source.bytes, copied, splice.start - copied).append(splice.text.getBytes(ISO_8859_1));
            copied = splice.end;
        }
        out.append(source.bytes, copied, end - copied);
    }
}
