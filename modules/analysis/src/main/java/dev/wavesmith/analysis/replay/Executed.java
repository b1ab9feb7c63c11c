package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.Category;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instruction that ran, or the records of one category that have no address. */
public final class Executed {
    private final SiteTally tally;

    @Nullable
    Region region;

    Executed(SiteTally tally) {
        this.tally = tally;
    }

    /** Null for records without an address. */
    public @Nullable Step step() {
        return tally.step;
    }

    public boolean is(Kind kind) {
        return tally.step != null && tally.step.kind() == kind;
    }

    public long hits() {
        return tally.hits;
    }

    /** On the SIMDs with this number; 0 unless it is a matrix instruction. */
    long matrixHits(int simd) {
        return tally.matrixHitsBySimd[simd];
    }

    /** With the gaps before it. A wait keeps its own cycles here; {@link WaitLink} says whose fault they are. */
    public Cycles cycles() {
        return tally.cycles;
    }

    /** A barrier's cycles in which the waves waited for one that is not in the trace. */
    public long unseenCycles() {
        return tally.unseen;
    }

    /** The cause of a wait for it. */
    public Cause blame() {
        return tally.traits.blame();
    }

    /** The innermost region that holds it. */
    public Region region() {
        return Objects.requireNonNull(region);
    }

    public String text() {
        if (tally.step != null) return tally.step.line().text();
        return "(no address: " + Category.of(tally.site).name().toLowerCase(Locale.ROOT) + ")";
    }

    public String mnemonic() {
        return tally.step == null ? text() : tally.step.line().mnemonic();
    }

    /** Such as {@code 0x1f74}, or empty. */
    public String address() {
        return tally.step == null ? "" : "0x" + Long.toHexString(tally.step.address());
    }

    /** Innermost first; empty if unknown. */
    public List<SourceFrame> inlineStack() {
        return tally.step == null ? List.of() : tally.step.inlineStack();
    }

    @Override
    public String toString() {
        return (address() + " " + text()).strip();
    }
}
