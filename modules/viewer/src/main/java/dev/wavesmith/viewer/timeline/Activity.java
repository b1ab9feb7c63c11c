package dev.wavesmith.viewer.timeline;

import dev.wavesmith.analysis.hotspots.Spot;
import java.util.List;
import java.util.Locale;

/** What a wave spends a cycle on. Those from {@link #MATRIX} on are instructions issuing or executing. */
public enum Activity {
    /** No wave is in the slot. */
    ABSENT,
    IDLE,
    STALLED,
    WAITING,
    BARRIER,
    DRAINING,
    MATRIX,
    VALU,
    SALU,
    SMEM,
    VMEM,
    LDS,
    BRANCH,
    OTHER;

    static final int COUNT = values().length;

    /** The units whose use the timeline shows. */
    static final List<Activity> UNITS = List.of(MATRIX, VALU, LDS, VMEM, SALU, SMEM);

    public static Activity of(Spot spot) {
        if (spot.isDrain()) return DRAINING;
        if (spot.isWait()) return spot.className().equals("barrier") ? BARRIER : WAITING;
        return switch (spot.className()) {
            case "matrix" -> MATRIX;
            case "valu", "transcendental" -> VALU;
            case "salu" -> SALU;
            case "smem" -> SMEM;
            case "vmem", "flat", "bvh" -> VMEM;
            case "lds" -> LDS;
            case "branch" -> BRANCH;
            default -> OTHER;
        };
    }

    /** What the stall of such an instruction counts as. */
    Activity whileStalled() {
        return compareTo(MATRIX) >= 0 ? STALLED : this;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
