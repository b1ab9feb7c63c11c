package dev.wavesmith.asm.syntax;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads an expression and computes it in one go. A symbol without a value, such as a label, does not stop the reading:
 * it is noted in {@link #unresolved}, and the result then means nothing.
 */
final class Evaluator {
    private final Names names;
    private @Nullable String unresolved;
    private int depth;
    /** Symbols that were set ahead of their parts are computed anew each time, so one expression has a budget. */
    private int definitionsFollowed;

    Evaluator(Names names) {
        this.names = names;
    }

    /** The name under which the n-th definition of a local label is known. */
    static String localLabel(String digits, int definition) {
        return digits + "^" + definition;
    }

    long evaluate(Scanner in) {
        unresolved = null;
        definitionsFollowed = 0;
        return binary(in, 1);
    }

    /** The first symbol without a value in the last expression. */
    @Nullable
    String unresolved() {
        return unresolved;
    }

    OptionalLong tryEvaluate(Scanner in) {
        long value = evaluate(in);
        return unresolved == null ? OptionalLong.of(value) : OptionalLong.empty();
    }

    /** For a place where the assembler needs the value at once. */
    long absolute(Scanner in) {
        in.peek();
        int start = in.at;
        long value = evaluate(in);
        if (unresolved == null) return value;
        in.at = start;
        throw in.error("'" + unresolved + "' has no value here");
    }

    private long binary(Scanner in, int precedence) {
        long left = unary(in);
        while (true) {
            Operator operator = Operator.of(in.peek(), in.charAt(in.at + 1));
            if (operator == null || operator.precedence < precedence) return left;
            in.at += operator.length;
            long right = binary(in, operator.precedence + 1);
            if (unresolved != null) continue;
            if (right == 0 && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
                throw in.error("division by zero");
            }
            left = operator.apply(left, right);
        }
    }

    private long unary(Scanner in) {
        int c = in.peek();
        if (Scanner.isDigit(c)) return number(in);
        enter(in);
        long value = switch (c) {
            case '-', '+', '~', '!' -> prefixed(in, c);
            case '(' -> parenthesized(in);
            case '\'' -> Numbers.character(in);
            default -> symbol(in);
        };
        leave();
        return value;
    }

    /** Counts a level of parentheses or prefixes, so that deep ones end in an error and not in a stack overflow. */
    void enter(Scanner in) {
        if (++depth > Limits.NESTING) throw in.error("an expression may nest " + Limits.NESTING + " deep");
    }

    void leave() {
        depth--;
    }

    /** Starts afresh after a statement that could not be read. */
    void reset() {
        depth = 0;
    }

    private long prefixed(Scanner in, int operator) {
        in.at++;
        long value = unary(in);
        return switch (operator) {
            case '-' -> -value;
            case '~' -> ~value;
            case '!' -> value == 0 ? 1 : 0;
            default -> value;
        };
    }

    private long parenthesized(Scanner in) {
        in.at++;
        long value = binary(in, 1);
        in.expect(')');
        return value;
    }

    private long number(Scanner in) {
        int start = in.at;
        if (Numbers.isFloat(in, start)) return Double.doubleToRawLongBits(Numbers.floating(in));
        long value = Numbers.integer(in);
        int next = in.charAt(in.at);
        if (!Scanner.isWordPart(next)) return value;
        if ((next != 'b' && next != 'f') || Scanner.isWordPart(in.charAt(in.at + 1))) {
            in.at = start;
            throw in.unexpected("a number");
        }
        Name digits = names.get(in.text, start, in.at++);
        return without(localLabel(digits.text, digits.definitions + (next == 'f' ? 1 : 0)));
    }

    private long symbol(Scanner in) {
        if (Numbers.isFloat(in, in.at)) return number(in);
        if (!in.atWord() && in.peek() != '"') throw in.unexpected("an expression");
        Name name = in.name(names);
        if (name.hasValue) return name.value;
        if (in.charAt(in.at) == '(') return call(in, name.text);
        if (name.definition != null && ++definitionsFollowed <= Limits.NESTING / 2) {
            return binary(name.definition.rest(), 1);
        }
        int suffix = name.text.indexOf('@');
        return without(suffix > 0 ? name.text.substring(0, suffix) : name.text);
    }

    /** Compilers describe a kernel's resources with functions; those that need the target stay unresolved. */
    private long call(Scanner in, String function) {
        in.expect('(');
        long value = binary(in, 1);
        while (in.take(',')) {
            long next = binary(in, 1);
            value = switch (function) {
                case "max" -> Math.max(value, next);
                case "or" -> value | next;
                case "alignto" -> next == 0 ? value : Math.ceilDiv(value, next) * next;
                default -> value;
            };
        }
        in.expect(')');
        return switch (function) {
            case "max", "or", "alignto" -> value;
            default -> without(function);
        };
    }

    private long without(String symbol) {
        if (unresolved == null) unresolved = symbol;
        return 0;
    }
}
