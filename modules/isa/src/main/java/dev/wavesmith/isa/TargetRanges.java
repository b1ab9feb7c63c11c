package dev.wavesmith.isa;

import java.util.Set;
import java.util.StringJoiner;

/** A set of targets as the tables write it: ranges in the order of {@link Target}, as in {@code 908,1010..1201}. */
public final class TargetRanges {
    private static final String PREFIX = "gfx";
    private static final String THROUGH = "..";

    private TargetRanges() {}

    public static boolean contain(String ranges, Target target) {
        for (String range : ranges.split(",", -1)) {
            int dots = range.indexOf(THROUGH);
            Target first = target(dots < 0 ? range : range.substring(0, dots));
            Target last = dots < 0 ? first : target(range.substring(dots + THROUGH.length()));
            if (target.compareTo(first) >= 0 && target.compareTo(last) <= 0) return true;
        }
        return false;
    }

    public static String format(Set<Target> targets) {
        StringJoiner ranges = new StringJoiner(",");
        Target[] all = Target.values();
        int next = 0;
        while (next < all.length) {
            int first = next++;
            if (!targets.contains(all[first])) continue;
            while (next < all.length && targets.contains(all[next])) next++;
            ranges.add(next == first + 1 ? name(all[first]) : name(all[first]) + THROUGH + name(all[next - 1]));
        }
        return ranges.toString();
    }

    private static Target target(String name) {
        return Target.named(PREFIX + name);
    }

    private static String name(Target target) {
        return target.toString().substring(PREFIX.length());
    }
}
