package dev.wavesmith.markers;

import dev.wavesmith.base.Diagnostics;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The table in a code object that names its markers. */
public record Funcmap(ClockLayout clock, List<Kernel> kernels, SortedMap<Integer, Marker> markers) {
    public static final String SECTION = ".sqtt_funcmap";
    /** Holds the width of each traced access. It is a section of its own, since AMD's readers know no such row. */
    public static final String WIDTHS_SECTION = ".sqtt_access_widths";

    public static final Funcmap EMPTY = new Funcmap(ClockLayout.NONE, List.of(), new TreeMap<>());

    /** A kernel has a row but no id: a wave's start and end already mark it. */
    public record Kernel(String name, String location) {}

    /** Reads the text of {@link #SECTION}, which may be followed by that of {@link #WIDTHS_SECTION}. */
    public static Funcmap parse(String rows, Diagnostics diagnostics) {
        return new FuncmapReader(diagnostics).read(rows);
    }

    /** Whether a word's top bits are a clock. Only exits and known ids get one; a numeric marker keeps all its bits. */
    public boolean carriesClock(int word) {
        int bare = clock.strip(word);
        return clock.isPacked() && (bare == MarkerWord.EXIT || markers.containsKey(MarkerWord.id(bare)));
    }

    /** The text of {@link #SECTION}, in the order of AMD's pass. */
    public String rows() {
        StringBuilder rows = new StringBuilder();
        if (clock.isPacked()) {
            rows.append("M:shader_clock_bits=" + clock.bits() + ";shader_clock_shift=" + clock.shift() + "\n");
        }
        StringBuilder named = new StringBuilder();
        StringBuilder addresses = new StringBuilder();
        int lanes = 0;
        for (Map.Entry<Integer, Marker> entry : markers.entrySet()) {
            Marker marker = entry.getValue();
            int traced = marker.addressTrace().map(AddressTrace::lanes).orElse(0);
            lanes = Math.max(lanes, traced);
            StringBuilder group = marker.kind() == Marker.Kind.FUNCTION ? rows : traced > 0 ? addresses : named;
            group.append(rowsOf(entry.getKey(), marker, traced > 0));
        }
        for (Kernel kernel : kernels) {
            rows.append("K:" + Escapes.name(kernel.name()) + suffix(kernel.location()) + "\n");
        }
        rows.append(named);
        if (lanes > 0) rows.append("W:" + lanes + "\n").append(addresses);
        return rows.toString();
    }

    /** The text of {@link #WIDTHS_SECTION}. */
    public String widthRows() {
        StringBuilder rows = new StringBuilder();
        markers.forEach((id, marker) -> {
            if (marker.accessBytes() > 0) rows.append("A:" + id + ":" + marker.accessBytes() + "\n");
        });
        return rows.toString();
    }

    private static String rowsOf(int id, Marker marker, boolean addressTrace) {
        String name = addressTrace ? marker.name() : Escapes.name(marker.name());
        String row = marker.kind().letter + ":" + id + ":" + name + suffix(marker.location()) + "\n";
        if (marker.payloadWords() == 0) return row;
        return row + "R:" + id + ":extra_payload_count=" + marker.payloadWords() + "\n";
    }

    private static String suffix(String location) {
        return location.isEmpty() ? "" : "@" + Escapes.location(location);
    }
}
