package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.isa.Resources;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The running sums of one instruction, or of one category's records without an address. */
final class SiteTally {
    /** What one wait owes to this operation. An operation has few such waits, so they form a list. */
    static final class Link {
        final int waitSite;
        final @Nullable Link next;
        long count;
        long cycles;
        long exposed;
        long lead;

        Link(int waitSite, @Nullable Link next) {
            this.waitSite = waitSite;
            this.next = next;
        }
    }

    /** By cause, the cycles that other waves spent at one barrier while the last wave was here. */
    static final class Hold {
        final int barrierSite;
        final @Nullable Hold next;
        final long[] cycles = new long[Cause.ALL.size()];

        Hold(int barrierSite, @Nullable Hold next) {
            this.barrierSite = barrierSite;
            this.next = next;
        }
    }

    static final int NO_LOOP = -1;
    private static final int NO_ADDRESS = -2;
    private static final int NOT_PLAIN = -3;

    final int site;
    final @Nullable Step step;
    final Traits traits;
    final @Nullable LoopTally loop;
    final boolean isHeader;

    /** A wave that comes to another zone has entered or left a loop, or lost or found its place. */
    final int zone;

    final long[] matrixHitsBySimd = new long[Resources.SIMDS];
    final Cycles cycles = new Cycles();
    long hits;

    // What ShortSteps reads and writes for each record, kept close together.
    final int plainZone;
    final int gapCause;
    final int stallCause;
    final int busyCause;
    final long vector;
    final int[] queues;
    long shortGaps;
    long shortGapsExposed;
    long shortStalls;
    long shortStallsExposed;
    long shortBusy;
    long shortIssuing;

    /** A barrier's cycles for which no traced wave accounts. */
    long unseen;

    @Nullable
    Link links;

    @Nullable
    Hold holds;

    SiteTally(int site, @Nullable Step step, Traits traits, @Nullable LoopTally loop, boolean isHeader) {
        this.site = site;
        this.step = step;
        this.traits = traits;
        this.loop = loop;
        this.isHeader = isHeader;
        this.zone = step == null ? NO_ADDRESS : loop == null ? NO_LOOP : loop.number;
        this.plainZone = traits.isPlain() && !isHeader ? zone : NOT_PLAIN;
        this.gapCause = (traits.interlock() > 0 ? Cause.DEPENDENCY : Cause.IDLE).ordinal();
        this.stallCause = traits.stall().ordinal();
        this.busyCause =
                Objects.requireNonNullElse(traits.busy(), Cause.VALU_BUSY).ordinal();
        this.vector = traits.busy() == null ? 0 : -1;
        this.queues = traits.queues();
    }

    Link linkTo(int waitSite) {
        for (Link link = links; link != null; link = link.next) {
            if (link.waitSite == waitSite) return link;
        }
        links = new Link(waitSite, links);
        return links;
    }

    Hold holdOf(int barrierSite) {
        for (Hold hold = holds; hold != null; hold = hold.next) {
            if (hold.barrierSite == barrierSite) return hold;
        }
        holds = new Hold(barrierSite, holds);
        return holds;
    }

    /** Only a tally that others were added to has all its cycles in {@link #cycles}. */
    void add(SiteTally other) {
        hits += other.hits;
        for (int simd = 0; simd < Resources.SIMDS; simd++) matrixHitsBySimd[simd] += other.matrixHitsBySimd[simd];
        cycles.add(other.cycles);
        cycles.add(Cause.ALL.get(gapCause), other.shortGaps, other.shortGapsExposed);
        cycles.add(Cause.ALL.get(stallCause), other.shortStalls, other.shortStallsExposed);
        cycles.add(Cause.ALL.get(busyCause), other.shortBusy, 0);
        cycles.add(Cause.ISSUING, other.shortIssuing, 0);
        unseen += other.unseen;
        for (Link from = other.links; from != null; from = from.next) {
            Link link = linkTo(from.waitSite);
            link.count += from.count;
            link.cycles += from.cycles;
            link.exposed += from.exposed;
            link.lead += from.lead;
        }
        for (Hold from = other.holds; from != null; from = from.next) {
            long[] held = holdOf(from.barrierSite).cycles;
            for (int cause = 0; cause < held.length; cause++) held[cause] += from.cycles[cause];
        }
    }
}
