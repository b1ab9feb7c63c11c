package dev.wavesmith.markers;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads a funcmap's rows. A bad row is reported and skipped, since the others still name their markers. */
final class FuncmapReader {
    /** Far above the 133 words of the longest address trace. */
    private static final int MOST_PAYLOAD_WORDS = 1 << 16;

    private static final int MOST_ACCESS_BYTES = 1 << 12;
    private static final int SHOWN_CHARACTERS = 80;

    private final Diagnostics diagnostics;
    private final SortedMap<Integer, Marker> markers = new TreeMap<>();
    private final Map<Integer, Integer> payloadWords = new HashMap<>();
    private final Map<Integer, Integer> accessBytes = new HashMap<>();
    private final List<Funcmap.Kernel> kernels = new ArrayList<>();
    private ClockLayout clock = ClockLayout.NONE;

    FuncmapReader(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    Funcmap read(String rows) {
        // Linking joins the modules' tables, each with its final NUL.
        for (String row : rows.replace('\0', '\n').lines().toList()) {
            try {
                if (!row.isBlank()) readRow(row);
            } catch (IllegalArgumentException e) {
                diagnostics.warn(
                        "skipped a funcmap row that is not understood: " + Texts.shorten(row, SHOWN_CHARACTERS));
            }
        }
        markers.replaceAll((id, marker) -> new Marker(
                marker.kind(),
                marker.name(),
                marker.location(),
                payloadWords.getOrDefault(id, 0),
                accessBytes.getOrDefault(id, 0)));
        return new Funcmap(clock, kernels, markers);
    }

    private void readRow(String row) {
        String rest = after(row, ':');
        switch (before(row, ':')) {
            case "F" -> readMarker(Marker.Kind.FUNCTION, rest);
            case "U" -> readMarker(Marker.Kind.SCOPE, rest);
            case "P" -> readMarker(Marker.Kind.POINT, rest);
            case "K" -> kernels.add(new Funcmap.Kernel(name(rest), location(rest)));
            case "R" -> payloadWords.put(id(rest), field(after(rest, ':'), "extra_payload_count", MOST_PAYLOAD_WORDS));
            case "A" -> accessBytes.put(id(rest), number(after(rest, ':'), MOST_ACCESS_BYTES));
            case "M" -> readClock(rest);
            case "W" -> require(rest.equals("32") || rest.equals("64"));
            default -> require(false);
        }
    }

    private void readMarker(Marker.Kind kind, String text) {
        require(text.indexOf(':') >= 0);
        String rest = after(text, ':');
        Marker marker = new Marker(kind, name(rest), location(rest), 0, 0);
        Marker earlier = markers.put(id(text), marker);
        if (earlier != null && !earlier.equals(marker)) {
            diagnostics.warn("marker id " + id(text) + " names both '" + earlier.name() + "' and '" + marker.name()
                    + "', which it is reported as; modules that were instrumented apart have been linked");
        }
    }

    private void readClock(String fields) {
        ClockLayout layout = new ClockLayout(
                field(fields, "shader_clock_bits", Integer.SIZE), field(fields, "shader_clock_shift", Integer.SIZE));
        require(layout.isValid());
        clock = layout;
    }

    private static int id(String text) {
        return number(before(text, ':'), ClockLayout.NONE.largestId());
    }

    private static String name(String text) {
        return Escapes.decode(before(text, '@'));
    }

    private static String location(String text) {
        return Escapes.decode(after(text, '@'));
    }

    private static int field(String fields, String key, int most) {
        for (String field : fields.split(";", -1)) {
            if (before(field, '=').equals(key)) return number(after(field, '='), most);
        }
        throw new IllegalArgumentException(key);
    }

    private static int number(String digits, int most) {
        int value = Integer.parseInt(digits);
        require(value >= 0 && value <= most);
        return value;
    }

    private static String before(String text, char separator) {
        int at = text.indexOf(separator);
        return at < 0 ? text : text.substring(0, at);
    }

    private static String after(String text, char separator) {
        int at = text.indexOf(separator);
        return at < 0 ? "" : text.substring(at + 1);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) throw new IllegalArgumentException();
    }
}
