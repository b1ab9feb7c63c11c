package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import org.jspecify.annotations.Nullable;

/** Tries a place in a kernel against the records that follow, and changes nothing. */
record Lookahead(TracedKernel kernel, Records records) {
    /** How far the two readings of an optional instruction are followed before one is chosen. */
    private static final int WINDOW = 32;

    /** How many further optional instructions within that window are tried both ways. */
    private static final int NESTED_CHOICES = 2;

    /** The first record from {@code from} on that the code from {@code start} does not explain, or {@code limit}. */
    int reach(@Nullable Site start, int from, int limit) {
        return reach(start, from, limit, NESTED_CHOICES);
    }

    /** Whether an optional instruction made record {@code index}. Where both readings fit, {@code likely} holds. */
    boolean madeRecord(Site site, int index, int limit, boolean likely) {
        return madeRecord(site, index, limit, likely, NESTED_CHOICES);
    }

    /** The site after one that made no record. */
    @Nullable
    Site skip(Site site) {
        return site.line().fallsThrough() ? kernel.after(site, Category.NEXT.code()) : null;
    }

    private int reach(@Nullable Site start, int from, int limit, int choices) {
        Site site = start;
        int index = from;
        while (site != null && index < limit) {
            int category = records.categoryCode(index);
            // A wave that is cut off ends in records without a category, which fit anywhere.
            if (category == Category.NONE.code()) return limit;
            if (site.footprint().isOptional() && !madeRecord(site, index, limit, false, choices - 1)) {
                site = skip(site);
            } else if (site.footprint().accepts(category)) {
                index++;
                if (index < limit) site = kernel.after(site, category);
            } else {
                break;
            }
        }
        return index;
    }

    private boolean madeRecord(Site site, int index, int limit, boolean likely, int choices) {
        if (!site.footprint().accepts(records.categoryCode(index))) return false;
        if (choices < 0) return likely;
        Site after = skip(site);
        int end = Math.min(limit, index + WINDOW);
        // The unlikely reading goes first: it mostly fails at once, and the other need only get as far.
        int unlikelyReach = reach(after, likely ? index : index + 1, end, choices);
        int likelyReach = reach(after, likely ? index + 1 : index, unlikelyReach, choices);
        return likelyReach >= unlikelyReach ? likely : !likely;
    }
}
