package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.TokenBatch;
import dev.wavesmith.sqtt.token.TokenType;
import java.util.ArrayDeque;
import java.util.Set;

/** Follows the waves on the traced unit through batches of tokens. */
public abstract sealed class WaveBuilder permits Gfx9Builder, RdnaBuilder {
    private static final int MOST_SPARE_PARTS = 256;

    final boolean keepsStates;

    private final ArrayDeque<WavePart> spareParts = new ArrayDeque<>();
    private Outbox outbox = new Outbox(new TokenBatch(0));
    private long waves;

    /** Once packets were lost, a wave whose start is not in the trace may have started among them. */
    boolean lostPackets;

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
        prepare(batch);
        for (int index = readCommonTokens(batch, 0); index < batch.size(); index = readCommonTokens(batch, index + 1)) {
            if (readToken(batch.type(index), batch.word(index), batch.time(index))) pass(batch, index);
        }
    }

    /** Adds the waves that are still open to the last outbox. */
    public abstract void finish();

    public long orphanTokens() {
        return orphanTokens;
    }

    public long invalidTokens() {
        return invalidTokens;
    }

    void prepare(TokenBatch batch) {}

    /** Reads from one index up to a token that needs {@link #readToken}, and returns its index. Nearly all pass here. */
    abstract int readCommonTokens(TokenBatch batch, int from);

    /** Reads any token, and returns whether it concerns more than the traced waves. */
    abstract boolean readToken(TokenType type, long word, long time);

    /** Passes on a token that does not concern the traced waves. */
    final void pass(TokenBatch batch, int index) {
        outbox.tokens().add(batch, index);
    }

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
}
