package dev.wavesmith.instrument;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.llvmir.Names;
import dev.wavesmith.markers.Marker;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;

/**
 * A function's edge while the optimizer runs. It carries all that the late stage needs, since the function may be gone
 * by then. It touches no visible memory, so it holds back little in the many functions whose markers are dropped again.
 */
final class EdgePlaceholder {
    private static final String ENTRY = "sqtt_function_entry";
    private static final String EXIT = "sqtt_function_exit";
    private static final int PARTS = 4;

    private EdgePlaceholder() {}

    static String write(Mark.FunctionEdge edge) {
        String text = String.join(
                " ",
                edge.entry() ? ENTRY : EXIT,
                Integer.toString(edge.earlySize()),
                URLEncoder.encode(edge.function().name(), UTF_8),
                URLEncoder.encode(edge.function().location(), UTF_8));
        return "call void asm sideeffect " + Names.quote(text)
                + ", \"\"() convergent nounwind memory(inaccessiblemem: readwrite)";
    }

    static Optional<Mark.FunctionEdge> read(String assembly) {
        String[] parts = assembly.split(" ", -1);
        if (parts.length != PARTS || !(parts[0].equals(ENTRY) || parts[0].equals(EXIT))) return Optional.empty();
        Marker function = Marker.function(URLDecoder.decode(parts[2], UTF_8), URLDecoder.decode(parts[3], UTF_8));
        return Optional.of(new Mark.FunctionEdge(function, Integer.parseInt(parts[1]), parts[0].equals(ENTRY)));
    }
}
