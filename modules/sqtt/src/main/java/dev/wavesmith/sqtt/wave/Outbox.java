package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.token.TokenBatch;
import java.util.ArrayList;
import java.util.List;

/** What one batch of tokens gave: parts of waves, among the tokens that concern more than the traced waves. */
public final class Outbox {
    private final TokenBatch tokens;
    private final List<WavePart> parts = new ArrayList<>();

    /** An outbox for {@code batch}, whose tokens it overwrites as they are read. */
    public Outbox(TokenBatch batch) {
        tokens = batch.overlay();
    }

    public TokenBatch tokens() {
        return tokens;
    }

    public List<WavePart> parts() {
        return parts;
    }
}
