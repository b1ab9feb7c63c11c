package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.TokenBatch;
import java.util.ArrayDeque;
import java.util.Set;

/** Follows the waves on the traced unit through batches of tokens. */
public abstract sealed class WaveBuilder permits Gfx9Builder, RdnaBuilder {
    private static final int MOST_SPARE_PARTS = 256;

    final boolean keepsStates;

    private final ArrayDeque<WavePart> spareParts = new ArrayDeque<>();
    private Outbox outbox = new Outbox(0);
    private long waves;

    long orphanTokens;
    long invalidTokens;

    WaveBuilder(Set<RecordKind> wanted) {
        keepsStates = wanted.contains(RecordKind.STATES);
    }

    public static WaveBuilder of(Header header, Set<RecordKind> wanted) {
        return header.family() == Family.GFX9 ? new Gfx9Builder(header, wanted) : new RdnaBuilder(header, wanted);
    }

    /** Empties {@code into}, which has been delivered, and fills it from {@code batch}. */
    public final void build(TokenBatch batch, Outbox into) {
        outbox = into;
        for (WavePart part : into.parts()) {
            if (spareParts.size() < MOST_SPARE_PARTS) spareParts.push(part);
        }
        into.parts().clear();
        into.tokens().clear();
        read(batch);
    }

    /** Adds the waves that are still open to the last outbox. */
    public abstract void finish();

    public long orphanTokens() {
        return orphanTokens;
    }

    public long invalidTokens() {
        return invalidTokens;
    }

    abstract void read(TokenBatch batch);

    final WaveStart newWave(int simd, int slot, long time, WaveStart.Origin origin) {
        return new WaveStart(waves++, simd, slot, time, origin);
    }

    final WavePart newPart(WaveStart wave) {
        WavePart spare = spareParts.poll();
        return spare == null ? new WavePart(wave) : spare.reuseFor(wave);
    }

    final void send(WavePart part) {
        part.tokensBefore = outbox.tokens().size();
        outbox.parts().add(part);
    }

    final void passOn(TokenBatch batch, int index) {
        outbox.tokens().add(batch, index);
    }
}
