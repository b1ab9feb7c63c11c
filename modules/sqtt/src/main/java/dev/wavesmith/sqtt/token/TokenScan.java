package dev.wavesmith.sqtt.token;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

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
        long[] steps = Steps.of(format, Set.of());
        for (int first = 0; first < steps.length; first++) {
            if (format.layoutAt(first).type().isRegisterOrEvent()) steps[first] = Steps.special(first);
        }
        BitWindow bits = new BitWindow(trace);
        long[] byFirstByte = new long[steps.length];
        long position = Header.BYTES * Byte.SIZE;
        while (true) {
            position += countCommonTokens(bits, bits.moveTo(position), steps, byFirstByte);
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

    /** Returns the number of bits passed. */
    private static int countCommonTokens(BitWindow bits, int first, long[] steps, long[] byFirstByte) {
        long[] words = bits.words();
        int end = bits.safeEnd();
        int at = first;
        for (int next = (int) BitWindow.at(words, at) & 0xFF; at < end && !Steps.isSpecial(steps[next], next); ) {
            byFirstByte[next]++;
            int length = Steps.length(steps[next]);
            next = (int) (BitWindow.at(words, at) >>> length) & 0xFF;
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
