package dev.wavesmith.asm.lift;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.codeobject.elf.Section;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;

/** Writes the pieces that code and data sections share: statements, labels and bytes. */
final class Output {
    private static final int VALUES_PER_LINE = 8;

    private final TextBuffer text;
    private final Labels labels;
    private final References references;

    Output(TextBuffer text, Labels labels, References references) {
        this.text = text;
        this.labels = labels;
        this.references = references;
    }

    void statement(String statement) {
        text.append('\t').line(statement);
    }

    void blankLine() {
        text.append('\n');
    }

    void label(String name) {
        text.append(name).line(":");
    }

    void labelsAt(long address) {
        for (Labels.Label label : labels.at(address)) {
            label.declarations().forEach(this::statement);
            label(label.name());
        }
    }

    /** Writes a range of a section as data, with the labels and references in it. */
    void data(Section section, ByteBuffer bytes, long from, long to) {
        for (long at = from; at < to; ) {
            labelsAt(at);
            long end = labels.next(at, to);
            Map.Entry<Long, References.Reference> reference = references.first(at, end);
            if (!section.hasBytes()) {
                statement(".zero " + (end - at));
            } else if (reference != null && reference.getKey() == at) {
                statement((reference.getValue().size() == Long.BYTES ? ".quad " : ".long ")
                        + reference.getValue().expression());
                end = at + reference.getValue().size();
            } else {
                if (reference != null) end = reference.getKey();
                values(bytes, (int) (at - section.address()), (int) (end - section.address()));
            }
            at = end;
        }
    }

    private void values(ByteBuffer bytes, int from, int to) {
        int at = from;
        while (to - at >= Integer.BYTES) {
            int words = (to - at) / Integer.BYTES;
            int same = 1;
            while (same < words && bytes.getInt(at + same * Integer.BYTES) == bytes.getInt(at)) same++;
            boolean repeats = same == words || same >= VALUES_PER_LINE;
            int count = repeats ? same : Math.min(words, VALUES_PER_LINE);
            statement(repeats ? ".fill " + count + ", 4, " + hex(bytes.getInt(at)) : longs(bytes, at, count));
            at += count * Integer.BYTES;
        }
        for (; at < to; at++) statement(".byte " + Byte.toUnsignedInt(bytes.get(at)));
    }

    private static String longs(ByteBuffer bytes, int at, int count) {
        StringJoiner line = new StringJoiner(", ", ".long ", "");
        for (int i = 0; i < count; i++) line.add(hex(bytes.getInt(at + i * Integer.BYTES)));
        return line.toString();
    }

    static String hex(int word) {
        return "0x" + HexFormat.of().toHexDigits(word);
    }
}
