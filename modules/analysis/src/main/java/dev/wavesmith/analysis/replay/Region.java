package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.CodeLoop;
import dev.wavesmith.base.Distribution;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A loop, or a kernel's code outside its loops. Each instruction that ran is in exactly one region's own. */
public final class Region {
    public enum Role {
        /** All of a kernel that ran no loop. */
        BODY,
        PROLOGUE,
        LOOP,
        /** After one loop and before another. */
        BETWEEN,
        EPILOGUE,
        /** A function's code outside its loops. */
        FUNCTION,
        NO_ADDRESS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * How a loop ran.
     *
     * @param trips how often its header ran, each time that a wave entered it
     * @param iterations the cycles from the header to the header again, with inner loops and calls
     */
    public record Loop(CodeLoop code, Distribution trips, Distribution iterations, Presence presence) {}

    final List<Executed> own = new ArrayList<>();
    final List<Executed> all = new ArrayList<>();
    private final String name;
    private final Role role;
    private final @Nullable Region parent;
    private final @Nullable Loop loop;

    Region(String name, Role role, @Nullable Region parent, @Nullable Loop loop) {
        this.name = name;
        this.role = role;
        this.parent = parent;
        this.loop = loop;
    }

    /** Such as {@code prologue}, {@code loop 2} or, for a loop in that, {@code loop 2.1}. */
    public String name() {
        return name;
    }

    public Role role() {
        return role;
    }

    /** The loop around a loop. */
    public @Nullable Region parent() {
        return parent;
    }

    public @Nullable Loop loop() {
        return loop;
    }

    /** By address, without those of inner loops. */
    public List<Executed> own() {
        return own;
    }

    /** By address, with those of inner loops. */
    public List<Executed> all() {
        return all;
    }

    /** Of its own instructions, so that a kernel's regions sum to its cycles. */
    public Cycles cycles() {
        return Cycles.of(own);
    }

    /** How often a loop's header ran, in all waves; 0 for other regions. */
    public long iterations() {
        return loop == null ? 0 : loop.iterations.count() + loop.trips.count();
    }

    @Override
    public String toString() {
        return name;
    }
}
