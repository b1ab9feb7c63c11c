package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.isa.Resources;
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

    final int site;
    final @Nullable Step step;
    final Traits traits;
    final @Nullable LoopTally loop;
    final boolean isHeader;
    final long[] hitsBySimd = new long[Resources.SIMDS];
    final Cycles cycles = new Cycles();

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

    void add(SiteTally other) {
        for (int simd = 0; simd < hitsBySimd.length; simd++) hitsBySimd[simd] += other.hitsBySimd[simd];
        cycles.add(other.cycles);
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
