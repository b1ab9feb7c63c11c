package dev.wavesmith.llvmir.profile;

import java.util.HexFormat;
import java.util.Locale;
import java.util.OptionalDouble;

/** Doubles as IR and MLIR both write them: in decimal, or as their bits in hexadecimal. */
final class Ratios {
    private Ratios() {}

    static OptionalDouble parse(String text) {
        if (text.matches("0x\\p{XDigit}{1,16}")) {
            return OptionalDouble.of(Double.longBitsToDouble(Long.parseUnsignedLong(text.substring(2), 16)));
        }
        boolean decimal = text.matches("[-+]?\\d+\\.\\d*([eE][-+]?\\d+)?");
        return decimal ? OptionalDouble.of(Double.parseDouble(text)) : OptionalDouble.empty();
    }

    /** Seven digits where they are exact, as LLVM prints; otherwise as many as it takes. */
    static String write(double ratio) {
        if (!Double.isFinite(ratio)) {
            return "0x" + HexFormat.of().withUpperCase().toHexDigits(Double.doubleToRawLongBits(ratio));
        }
        String brief = String.format(Locale.ROOT, "%e", ratio);
        return Double.parseDouble(brief) == ratio ? brief : Double.toString(ratio);
    }
}
