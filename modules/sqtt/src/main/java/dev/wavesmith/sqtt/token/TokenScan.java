package dev.wavesmith.sqtt.token;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.EnumMap;
import java.util.Map;

/** The quickest look at a trace: the types of its tokens, without times. */
public final class TokenScan {
    /** Receives the register and event tokens, whole. */
    @FunctionalInterface
    public interface RareTokens {
        void accept(Layout layout, long word, long bitOffset);
    }

    private TokenScan() {}

    /** The number of tokens of each type that occurs. */
    public static Map<TokenType, Long> count(MemorySegment trace) {
        return count(trace, (_, _, _) -> {});
    }

    public static Map<TokenType, Long> count(MemorySegment trace, RareTokens rare) {
        TokenFormat format = Header.read(trace).family().format();
        byte[] lengths = commonLengths(format);
        BitWindow bits = new BitWindow(trace);
        long[] byFirstByte = new long[lengths.length];
        long position = Header.BYTES * Byte.SIZE;
        while (true) {
            position += countCommonTokens(bits, bits.moveTo(position), lengths, byFirstByte);
            long word = bits.at(position);
            Layout layout = format.layoutAt(word);
            long end = format.end(layout, bits, position);
            if (end > bits.size()) return byType(format, byFirstByte);
            byFirstByte[(int) word & 0xFF]++;
            if (layout.type().isRegisterOrEvent()) rare.accept(layout, word, position);
            position = end;
        }
    }

    /** How many bytes lie in words that are all zeros, which make neither a token nor time pass. */
    public static long zeroBytes(MemorySegment trace) {
        long zeros = 0;
        for (long at = 0; at + Long.BYTES <= trace.byteSize(); at += Long.BYTES) {
            if (trace.get(ValueLayout.JAVA_LONG_UNALIGNED, at) == 0) zeros += Long.BYTES;
        }
        return zeros;
    }

    /** By first byte, the length of each token that the inner loop can pass, and 0 for the others. */
    private static byte[] commonLengths(TokenFormat format) {
        byte[] lengths = new byte[256];
        for (int first = 0; first < lengths.length; first++) {
            Layout layout = format.layoutAt(first);
            boolean common = layout.length() <= BitWindow.SURE_BITS - Byte.SIZE
                    && !layout.type().isRegisterOrEvent()
                    && !format.isExtensible(layout);
            if (common) lengths[first] = (byte) layout.length();
        }
        return lengths;
    }

    /** Returns the number of bits passed. */
    private static int countCommonTokens(BitWindow bits, int first, byte[] lengths, long[] byFirstByte) {
        byte[] bytes = bits.bytes();
        int end = bits.safeEnd();
        int at = first;
        int next = (int) BitWindow.read(bytes, at) & 0xFF;
        while (at < end && lengths[next] != 0) {
            byFirstByte[next]++;
            int length = lengths[next];
            next = (int) (BitWindow.read(bytes, at) >>> length) & 0xFF;
            at += length;
        }
        return at - first;
    }

    private static Map<TokenType, Long> byType(TokenFormat format, long[] byFirstByte) {
        Map<TokenType, Long> counts = new EnumMap<>(TokenType.class);
        counts.put(TokenType.HEADER, 1L);
        for (int first = 0; first < byFirstByte.length; first++) {
            if (byFirstByte[first] > 0) counts.merge(format.layoutAt(first).type(), byFirstByte[first], Long::sum);
        }
        return counts;
    }
}
