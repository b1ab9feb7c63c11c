package dev.wavesmith.analysis.flow;

import dev.wavesmith.isa.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much work an instruction does, which its mnemonic spells out. */
public final class Sizes {
    private static final Pattern SHAPE = Pattern.compile("_(\\d{1,3})x(\\d{1,3})x(\\d{1,3})(?:_(\\d\\d?)b_)?");
    private static final Pattern BITS = Pattern.compile("[biuf](8|16|32|64|96|128|256|512)");
    private static final int DWORD = 4;

    private Sizes() {}

    /** The multiply-adds of a matrix instruction, or 0. */
    public static long multiplyAdds(Step step) {
        if (step.kind() != Kind.MATRIX) return 0;
        Matcher shape = SHAPE.matcher(step.line().mnemonic());
        if (!shape.find()) return 0;
        long product = shape.group(4) == null ? 1 : Long.parseLong(shape.group(4));
        for (int side = 1; side <= 3; side++) product *= Long.parseLong(shape.group(side));
        return product;
    }

    /** The bytes that an LDS or vector memory instruction moves if all lanes are active, or 0. */
    public static long bytes(Step step) {
        return (long) bytesPerLane(step) * step.instruction().waveSize();
    }

    public static int bytesPerLane(Step step) {
        if (step.kind() != Kind.LDS && !step.kind().isVectorMemory()) return 0;
        int bytes = 0;
        int addresses = 1;
        for (String word : step.line().mnemonic().split("_", -1)) {
            if (word.matches("(read|write|wrxchg)2(st64)?|2addr")) addresses = 2;
            bytes = Math.max(bytes, bytesNamedBy(word));
        }
        return bytes * addresses;
    }

    private static int bytesNamedBy(String word) {
        Matcher bits = BITS.matcher(word);
        if (bits.matches()) return Integer.parseInt(bits.group(1)) / Byte.SIZE;
        return switch (word) {
            case "byte", "ubyte", "sbyte" -> 1;
            case "short", "ushort", "sshort" -> 2;
            case "dword", "x" -> DWORD;
            case "dwordx2", "xy", "x2" -> 2 * DWORD;
            case "dwordx3", "xyz" -> 3 * DWORD;
            case "dwordx4", "xyzw" -> 4 * DWORD;
            default -> 0;
        };
    }
}
