package dev.wavesmith.asm.syntax;

import static dev.wavesmith.asm.syntax.Scanner.isDigit;
import static dev.wavesmith.asm.syntax.Scanner.isWordPart;

/** Numbers as C writes them, with {@code 0b} for binary. */
final class Numbers {
    private static final int LOWER_CASE = 0x20;

    private Numbers() {}

    /** Whether a floating-point number starts at {@code position}. */
    static boolean isFloat(Scanner in, int position) {
        boolean hex = isHex(in, position);
        int at = hex ? position + 2 : position;
        while (Character.digit(in.charAt(at), hex ? 16 : 10) >= 0) at++;
        int next = in.charAt(at);
        if (at == position) return next == '.' && isDigit(in.charAt(at + 1));
        return next == '.' || (next | LOWER_CASE) == (hex ? 'p' : 'e');
    }

    static double floating(Scanner in) {
        int exponent = isHex(in, in.at) ? 'p' : 'e';
        int to = in.at;
        while (isWordPart(in.charAt(to)) || isExponentSign(in, to, exponent)) to++;
        String text = in.text(in.at, to);
        try {
            double value = Double.parseDouble(text);
            in.at = to;
            return value;
        } catch (NumberFormatException _) {
            throw in.error("'" + text + "' is not a number");
        }
    }

    private static boolean isExponentSign(Scanner in, int at, int exponent) {
        return (in.charAt(at) == '-' || in.charAt(at) == '+') && (in.charAt(at - 1) | LOWER_CASE) == exponent;
    }

    /** Reads the digits. A letter may follow them, as in the local label {@code 1b}. */
    static long integer(Scanner in) {
        int at = in.at;
        int radix = 10;
        if (in.charAt(at) == '0') {
            boolean binary = (in.charAt(at + 1) | LOWER_CASE) == 'b' && isDigit(in.charAt(at + 2));
            radix = isHex(in, at) ? 16 : binary ? 2 : 8;
            if (radix != 8) at += 2;
        }
        int firstDigit = at;
        long value = 0;
        for (int digit = digit(in.charAt(at)); digit < radix; digit = digit(in.charAt(++at))) {
            if (value >>> (Long.SIZE - 4) != 0 && overflows(value, radix, digit)) {
                throw in.error("this number does not fit in 64 bits");
            }
            value = value * radix + digit;
        }
        if (at == firstDigit || isDigit(in.charAt(at))) throw in.unexpected("a number");
        while ((in.charAt(at) | LOWER_CASE) == 'u' || (in.charAt(at) | LOWER_CASE) == 'l') at++;
        in.at = at;
        return value;
    }

    private static boolean overflows(long value, int radix, int digit) {
        return Math.unsignedMultiplyHigh(value, radix) != 0 || Long.compareUnsigned(value * radix + digit, digit) < 0;
    }

    private static int digit(int c) {
        if (isDigit(c)) return c - '0';
        int letter = c | LOWER_CASE;
        return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : Integer.MAX_VALUE;
    }

    private static boolean isHex(Scanner in, int at) {
        return in.charAt(at) == '0' && (in.charAt(at + 1) | LOWER_CASE) == 'x';
    }

    /** A character in single quotes. */
    static long character(Scanner in) {
        int c = in.charAt(++in.at);
        if (c == '\\') {
            c = in.charAt(++in.at);
            int escape = "bfnrt".indexOf(c);
            if (escape >= 0) c = "\b\f\n\r\t".charAt(escape);
        }
        if (in.charAt(in.at) != '\n') in.at++;
        in.expect('\'');
        return c;
    }
}
