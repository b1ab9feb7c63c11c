package dev.wavesmith.isa;

/** A family of targets that share their encodings and their wait counters, oldest first. */
public enum Generation {
    /** Vega and CDNA 1 to 4: MI50 to MI350. */
    GFX9,
    /** RDNA 1 and 2. */
    GFX10,
    /** RDNA 3 and 3.5. */
    GFX11,
    /** RDNA 4. */
    GFX12,
    /** MI400. */
    GFX1250;

    public boolean atLeast(Generation other) {
        return ordinal() >= other.ordinal();
    }

    /** The wave size that the assembler assumes. */
    public int defaultWaveSize() {
        return this == GFX9 ? 64 : 32;
    }

    public boolean supportsWaveSize(int lanes) {
        return switch (this) {
            case GFX9 -> lanes == 64;
            case GFX10, GFX11, GFX12 -> lanes == 32 || lanes == 64;
            case GFX1250 -> lanes == 32;
        };
    }
}
