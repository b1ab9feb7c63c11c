package dev.wavesmith.llvmir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** A value with its type, both as IR text, and without the attributes that stood between them. */
public record Operand(String type, String value) {
    private static final Set<String> CONSTANTS =
            Set.of("null", "undef", "poison", "true", "false", "zeroinitializer", "none");
    private static final Set<String> EXPRESSIONS = Set.of(
            "addrspacecast",
            "bitcast",
            "getelementptr",
            "inttoptr",
            "ptrtoint",
            "ptrtoaddr",
            "trunc",
            "add",
            "sub",
            "mul",
            "shl",
            "xor",
            "splat",
            "extractelement",
            "insertelement",
            "shufflevector");
    /** LDS, scratch and their like have 32-bit pointers. */
    private static final Set<Integer> NARROW_ADDRESS_SPACES = Set.of(2, 3, 5, 6);

    private static final int LONGEST_INTEGER = 40;
    private static final int DIGITS_THAT_FIT = 18;

    public static Operand i32(int value) {
        return new Operand("i32", Integer.toString(value));
    }

    /** Reads {@code type attributes... value}, and ignores what follows. The value is empty if there is none. */
    static Operand of(List<String> tokens) {
        if (tokens.isEmpty()) return new Operand("", "");
        int at = tokens.size() > 1 && keyword(tokens.get(1)).equals("addrspace") ? 2 : 1;
        String type = at == 1 ? tokens.getFirst() : tokens.get(0) + " " + tokens.get(1);
        for (; at < tokens.size(); at++) {
            String token = tokens.get(at);
            if (token.equals("align")) at++;
            else if (isPlainValue(token)) return new Operand(type, token);
            else if (EXPRESSIONS.contains(keyword(token))) return new Operand(type, expression(tokens, at));
        }
        return new Operand(type, "");
    }

    static List<Operand> all(List<List<String>> items) {
        List<Operand> operands = new ArrayList<>(items.size());
        for (List<String> item : items) operands.add(of(item));
        return operands;
    }

    public boolean isLocal() {
        return value.startsWith("%");
    }

    /** The address space of a pointer. */
    public int addressSpace() {
        int open = type.indexOf('(');
        if (open < 0 || !type.endsWith(")")) return 0;
        return (int) new Operand(
                        "i32", type.substring(open + 1, type.length() - 1).strip())
                .integer()
                .orElse(-1);
    }

    /** The value of an integer constant, extended with zeros; empty for anything else, or above 64 bits. */
    public OptionalLong integer() {
        int bits = integerBits(type);
        if (bits == 0 || value.isEmpty() || value.length() > LONGEST_INTEGER) return OptionalLong.empty();
        try {
            if (value.length() <= DIGITS_THAT_FIT && Character.isDigit(value.charAt(0))) {
                return OptionalLong.of(Long.parseLong(value) & -1L >>> Math.max(0, Long.SIZE - bits));
            }
            if (isLocal()) return OptionalLong.empty();
            BigInteger number = switch (value) {
                case "true" -> BigInteger.ONE;
                case "false", "zeroinitializer" -> BigInteger.ZERO;
                default -> value.startsWith("u0x") ? new BigInteger(value.substring(3), 16) : new BigInteger(value);
            };
            if (bits < Long.SIZE) return OptionalLong.of(number.longValue() & (1L << bits) - 1);
            boolean fits = bits == Long.SIZE || (number.signum() >= 0 && number.bitLength() <= Long.SIZE);
            return fits ? OptionalLong.of(number.longValue()) : OptionalLong.empty();
        } catch (NumberFormatException e) {
            return OptionalLong.empty();
        }
    }

    /** The bytes that the type takes on an AMD GPU, or 0 for an aggregate. */
    public int bytes() {
        if (type.startsWith("<") && !type.startsWith("<{")) {
            List<String> parts = Tokens.of(type.substring(1, Math.max(1, type.length() - 1)));
            if (parts.size() < 3) return 0;
            long length = new Operand("i32", parts.getFirst()).integer().orElse(0);
            return (int) length * of(parts.subList(2, parts.size())).bytes();
        }
        if (type.startsWith("ptr")) return NARROW_ADDRESS_SPACES.contains(addressSpace()) ? 4 : 8;
        return switch (type) {
            case "half", "bfloat" -> 2;
            case "float" -> 4;
            case "double" -> 8;
            default -> Math.ceilDiv(integerBits(type), Byte.SIZE);
        };
    }

    /** The operator of a constant expression, such as {@code addrspacecast}; otherwise the value itself. */
    public String operator() {
        return keyword(value);
    }

    /** What stands in a constant expression's brackets. */
    public List<Operand> arguments() {
        if (!value.endsWith(")")) return List.of();
        return all(Tokens.items(Tokens.of(value).getLast()));
    }

    @Override
    public String toString() {
        return type + " " + value;
    }

    private static int integerBits(String type) {
        if (type.length() < 2 || type.length() > 8 || type.charAt(0) != 'i') return 0;
        for (int i = 1; i < type.length(); i++) {
            if (!Character.isDigit(type.charAt(i))) return 0;
        }
        return Integer.parseInt(type, 1, type.length(), 10);
    }

    private static boolean isPlainValue(String token) {
        return "%@-<{[0123456789".indexOf(token.charAt(0)) >= 0
                || token.startsWith("c\"")
                || token.startsWith("u0x")
                || CONSTANTS.contains(token);
    }

    private static String expression(List<String> tokens, int start) {
        int last = start;
        while (last + 1 < tokens.size()
                && (!tokens.get(last).endsWith(")") || tokens.get(last).startsWith("inrange"))) last++;
        return String.join(" ", tokens.subList(start, last + 1));
    }

    private static String keyword(String token) {
        int end = 0;
        while (end < token.length() && token.charAt(end) != '(' && token.charAt(end) != ' ') end++;
        return token.substring(0, end);
    }
}
