package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.replay.Region;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A region in both runs, or in only one.
 *
 * @param scale what the cycles after were multiplied by, beyond taking them for one wave
 */
public record RegionPair(@Nullable Region before, @Nullable Region after, double scale, Change change) {
    /** The one after, if there is one. */
    public Region region() {
        return after != null ? after : Objects.requireNonNull(before);
    }

    /** Such as {@code loop 2 (was loop 1)}. */
    public String name() {
        String name = region().name();
        if (before == null || after == null) return name + (before == null ? " (new)" : " (gone)");
        return name.equals(before.name()) ? name : name + " (was " + before.name() + ")";
    }
}
