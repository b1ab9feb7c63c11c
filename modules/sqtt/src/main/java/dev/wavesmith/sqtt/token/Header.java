package dev.wavesmith.sqtt.token;

import dev.wavesmith.base.InputException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Optional;

/** A trace's first eight bytes, which give its family and the unit whose instructions were traced. */
public record Header(Family family, long word) {
    public static final int BYTES = 8;

    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final Bits PREFIX = Bits.range(6, 0);
    private static final Bits VERSION = Bits.range(12, 7);
    private static final Bits GFX9_VERSION = Bits.range(15, 13);
    private static final int HEADER_PREFIX = 0b0010001;

    /** The header of {@code trace}, if it has one. */
    public static Optional<Header> find(MemorySegment trace) {
        if (trace.byteSize() < BYTES) return Optional.empty();
        long word = trace.get(WORD, 0);
        boolean hasPrefix = PREFIX.of(word) == HEADER_PREFIX;
        Family family = switch (VERSION.of(word)) {
            case 0 -> (hasPrefix || !PREFIX.isSet(word)) && isGfx9Version(word) ? Family.GFX9 : null;
            case 1, 2 -> Family.GFX10;
            case 3 -> Family.GFX11;
            case 4 -> Family.GFX12;
            case 5 -> Family.MI400;
            default -> null;
        };
        if (family == null || (family != Family.GFX9 && !hasPrefix)) return Optional.empty();
        return Optional.of(new Header(family, word));
    }

    public static Header read(MemorySegment trace) {
        return find(trace).orElseThrow(() -> new InputException("not a thread trace: it has no trace header"));
    }

    /** A header for a trace of {@code cu} and, from gfx10 on, of that {@code simd} on it. */
    public static Header of(Family family, int cu, int simd) {
        Header header = new Header(family, HEADER_PREFIX)
                .with(Field.VERSION, family.version())
                .with(Field.CU, cu);
        return family == Family.GFX9 ? header : header.with(Field.SIMD, simd);
    }

    /** Versions 4, 5 and 6 stand for MI200 and older, MI300 and MI350, but tools often write 4 for all. */
    private static boolean isGfx9Version(long word) {
        return GFX9_VERSION.of(word) >= 4 && GFX9_VERSION.of(word) <= 6;
    }

    public int get(Field field) {
        return bits(field).of(word);
    }

    public Header with(Field field, int value) {
        Bits bits = bits(field);
        return new Header(family, (word & ~bits.holding(bits.mask())) | bits.holding(value));
    }

    private Bits bits(Field field) {
        return family.format().bits(TokenType.HEADER, field);
    }
}
