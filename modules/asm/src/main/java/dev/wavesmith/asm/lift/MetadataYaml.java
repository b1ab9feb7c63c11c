package dev.wavesmith.asm.lift;

import dev.wavesmith.base.TextBuffer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes kernel metadata as the YAML that the assembler reads. */
final class MetadataYaml {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_.][\\w.$-]*");
    /** LLVM takes what looks like a number or a truth value for one, even in quotes, unless a tag says otherwise. */
    private static final Pattern NOT_A_STRING =
            Pattern.compile("(?is)|[-+\\s]*\\.?\\d.*|[-+]?(inf|infinity|nan)|y|n|yes|no|on|off|true|false|null|~");

    private MetadataYaml() {}

    static void write(TextBuffer out, Map<String, Object> document) {
        out.line("\t.amdgpu_metadata").line("---");
        writeMap(out, document, 0, false);
        out.line("...").line("\t.end_amdgpu_metadata");
    }

    private static void writeMap(TextBuffer out, Map<?, ?> map, int indent, boolean afterDash) {
        boolean indented = afterDash;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            out.spaces(indented ? 0 : indent).append(scalar(entry.getKey())).append(':');
            indented = false;
            if (isNested(entry.getValue())) writeNested(out.append('\n'), entry.getValue(), indent + 2, false);
            else out.append(' ').line(scalar(entry.getValue()));
        }
    }

    private static void writeList(TextBuffer out, List<?> list, int indent, boolean afterDash) {
        boolean indented = afterDash;
        for (Object item : list) {
            out.spaces(indented ? 0 : indent).append("- ");
            indented = false;
            if (isNested(item)) writeNested(out, item, indent + 2, true);
            else out.line(scalar(item));
        }
    }

    private static void writeNested(TextBuffer out, Object value, int indent, boolean afterDash) {
        if (value instanceof Map<?, ?> map) writeMap(out, map, indent, afterDash);
        else writeList(out, (List<?>) value, indent, afterDash);
    }

    private static boolean isNested(Object value) {
        return (value instanceof Map<?, ?> map && !map.isEmpty()) || (value instanceof List<?> list && !list.isEmpty());
    }

    private static String scalar(Object value) {
        if (!(value instanceof String text)) return value.toString();
        // A JSON string is a YAML string too.
        String written = PLAIN.matcher(text).matches()
                ? text
                : new TextBuffer().appendJson(text).toString();
        return NOT_A_STRING.matcher(text).matches() ? "!str " + written : written;
    }
}
