package dev.wavesmith.instrument;

import dev.wavesmith.base.InputException;
import dev.wavesmith.markers.ClockLayout;
import dev.wavesmith.markers.Marker;
import dev.wavesmith.markers.MarkerWord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Numbers a module's markers: regions and the user's points, then barriers, memory runs and address traces. */
final class MarkerIds {
    /** Modules that are linked together take their ids from different blocks of this size. */
    static final int BLOCK_SIZE = 256;

    private final ClockLayout clock;
    private final SortedMap<Integer, Marker> markers = new TreeMap<>();
    private final Map<Marker, Integer> shared = new HashMap<>();
    private final IdentityHashMap<Mark.Address, Integer> addresses = new IdentityHashMap<>();
    private final Set<Integer> takenByNumbers = new HashSet<>();
    private int next;

    MarkerIds(List<Mark> marks, MarkerOptions options, ClockLayout clock) {
        this.clock = clock;
        this.next = Math.max(1, options.idBlock().orElse(0) * BLOCK_SIZE);
        List<Marker> automatic = new ArrayList<>();
        if (options.barriers()) automatic.addAll(AutomaticSites.BARRIER_MARKERS);
        if (options.memory().on()) automatic.addAll(AutomaticSites.MEMORY_MARKERS);

        for (Mark mark : marks) {
            if (mark instanceof Mark.Numeric numeric) {
                numeric.word().integer().ifPresent(word -> takenByNumbers.add(MarkerWord.id(clock.strip((int) word))));
            }
        }
        for (Marker marker : namedInOrder(marks)) {
            if (!automatic.contains(marker)) shared.put(marker, add(marker));
        }
        for (Marker marker : automatic) shared.put(marker, add(marker));
        for (Mark mark : marks) {
            if (mark instanceof Mark.Address address) addresses.put(address, add(address.marker()));
        }
    }

    SortedMap<Integer, Marker> markers() {
        return markers;
    }

    int of(Marker marker) {
        return Objects.requireNonNull(shared.get(marker));
    }

    int of(Mark.Address address) {
        return Objects.requireNonNull(addresses.get(address));
    }

    /** As first met; but functions can be many, and then the most frequent markers get the ids of the short form. */
    private static List<Marker> namedInOrder(List<Mark> marks) {
        Map<Marker, Integer> uses = new LinkedHashMap<>();
        for (Mark mark : marks) {
            if (mark instanceof Mark.Named named) uses.merge(named.marker(), 1, Integer::sum);
        }
        int named = uses.size();
        for (Mark mark : marks) {
            if (mark instanceof Mark.FunctionEdge edge) uses.merge(edge.function(), 1, Integer::sum);
        }
        List<Map.Entry<Marker, Integer>> order = new ArrayList<>(uses.entrySet());
        if (uses.size() > named)
            order.sort(Map.Entry.<Marker, Integer>comparingByValue().reversed());
        return order.stream().map(Map.Entry::getKey).toList();
    }

    private int add(Marker marker) {
        while (takenByNumbers.contains(next)) next++;
        if (next > clock.largestId()) {
            throw new InputException(
                    "marker id " + next + " does not fit beside " + clock.bits() + " bits of clock; lower "
                            + (clock.isPacked() ? Setting.SHADER_CLOCK_BITS : Setting.ID_BLOCK).flag());
        }
        if (clock.isPacked() && marker.payloadWords() > 0) {
            throw new InputException("the marker '" + marker.name() + "' has a payload, so "
                    + Setting.SHADER_CLOCK_BITS.flag() + " must be 0");
        }
        markers.put(next, marker);
        return next++;
    }
}
