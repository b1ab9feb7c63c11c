package dev.wavesmith.analysis.regions;

import dev.wavesmith.base.Texts;

/** What can be wrong with a stream of markers, and what was done about it. */
public enum Irregularity {
    STRAY_EXIT("exit", "with no open region to close; ignored"),
    UNCLOSED("region", "still open at the wave's end; closed there"),
    CUT_OFF("region", "open when the trace ended; left out"),
    LOST("region", "open when packets were lost; left out"),
    SKIPPED("record", "after a loss could be markers or payloads; skipped"),
    SHORT_PAYLOAD("marker", "without the whole payload; left out, and records are missing"),
    NO_WAVE("record", "from waves whose start is not in the trace; skipped"),
    UNNAMED("marker", "with ids that the funcmap lacks; shown by number"),
    TOO_DEEP("region", "nested more than " + WaveMarkers.DEEPEST + " deep; counted as part of the outer ones");

    private final String noun;
    private final String fate;

    Irregularity(String noun, String fate) {
        this.noun = noun;
        this.fate = fate;
    }

    String describe(long count) {
        return Texts.count(count, noun) + " " + fate;
    }
}
