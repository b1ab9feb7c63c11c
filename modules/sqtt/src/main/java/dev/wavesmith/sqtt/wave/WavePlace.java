package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.token.Bits;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.TokenFormat;
import dev.wavesmith.sqtt.token.TokenType;

/** The fields with which a type of token names a wave's place on the shader engine. */
public record WavePlace(Bits arrayBits, Bits cuBits, Bits simdBits, Bits slotBits) {
    public static final int ARRAY_SHIFT = 7;

    public WavePlace(TokenFormat format, TokenType type) {
        this(
                format.bits(type, Field.ARRAY),
                format.bits(type, Field.CU),
                format.bits(type, Field.SIMD),
                format.bits(type, Field.SLOT));
    }

    /** The compute unit, with its shader array in bit 7. */
    public int cu(long word) {
        return arrayBits.of(word) << ARRAY_SHIFT | cuBits.of(word);
    }

    public int simd(long word) {
        return simdBits.of(word);
    }

    public int slot(long word) {
        return slotBits.of(word);
    }
}
