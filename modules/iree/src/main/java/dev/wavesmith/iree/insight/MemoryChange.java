package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Groups;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.MemoryOperation.Lifetime;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** One device's layer of memory in two runs. The sizes map to their numbers of allocations. */
record MemoryChange(
        long device,
        Lifetime layer,
        boolean requested,
        long peakBefore,
        long peakAfter,
        SortedMap<Long, Long> sizesBefore,
        SortedMap<Long, Long> sizesAfter) {
    /** None unless both runs recorded memory events. */
    static List<MemoryChange> of(BundleDiff diff) {
        if (!diff.before().bundle().has(Content.MEMORY_EVENTS)
                || !diff.after().bundle().has(Content.MEMORY_EVENTS)) {
            return List.of();
        }
        Groups<MemoryChange> changes = new Groups<>();
        for (MemoryUse use : diff.before().memory()) {
            put(
                    changes,
                    new MemoryChange(
                            use.device(), use.layer(), use.isRequested(), use.peak(), 0, use.sizes(), new TreeMap<>()));
        }
        for (MemoryUse use : diff.after().memory()) {
            MemoryChange old = changes.get(use.device(), use.layer().code());
            long peak = old == null ? 0 : old.peakBefore;
            SortedMap<Long, Long> sizes = old == null ? new TreeMap<>() : old.sizesBefore;
            put(
                    changes,
                    new MemoryChange(
                            use.device(), use.layer(), use.isRequested(), peak, use.peak(), sizes, use.sizes()));
        }
        return changes.values();
    }

    private static void put(Groups<MemoryChange> changes, MemoryChange change) {
        changes.put(change.device, change.layer.code(), 0, 0, change);
    }
}
