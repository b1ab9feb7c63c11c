package dev.wavesmith.asm.syntax;

import org.jspecify.annotations.Nullable;

/** The binary operators, with GNU as's precedence: a shift binds as tightly as a product, and "or" more than a sum. */
enum Operator {
    LOGICAL_OR(1, 2),
    LOGICAL_AND(2, 2),
    EQUAL(3, 2),
    NOT_EQUAL(3, 2),
    LESS(3, 1),
    LESS_OR_EQUAL(3, 2),
    GREATER(3, 1),
    GREATER_OR_EQUAL(3, 2),
    ADD(4, 1),
    SUBTRACT(4, 1),
    OR(5, 1),
    OR_NOT(5, 1),
    XOR(5, 1),
    AND(5, 1),
    MULTIPLY(6, 1),
    DIVIDE(6, 1),
    REMAINDER(6, 1),
    SHIFT_LEFT(6, 2),
    SHIFT_RIGHT(6, 2);

    final int precedence;
    /** In characters. */
    final int length;

    Operator(int precedence, int length) {
        this.precedence = precedence;
        this.length = length;
    }

    /** The operator that starts with these two characters, if any. */
    static @Nullable Operator of(int first, int second) {
        return switch (first) {
            case '+' -> ADD;
            case '-' -> SUBTRACT;
            case '*' -> MULTIPLY;
            case '/' -> second == '/' ? null : DIVIDE;
            case '%' -> REMAINDER;
            case '^' -> XOR;
            case '|' -> second == '|' ? LOGICAL_OR : OR;
            case '&' -> second == '&' ? LOGICAL_AND : AND;
            case '=' -> second == '=' ? EQUAL : null;
            case '!' -> second == '=' ? NOT_EQUAL : OR_NOT;
            case '<' ->
                switch (second) {
                    case '<' -> SHIFT_LEFT;
                    case '=' -> LESS_OR_EQUAL;
                    case '>' -> NOT_EQUAL;
                    default -> LESS;
                };
            case '>' ->
                switch (second) {
                    case '>' -> SHIFT_RIGHT;
                    case '=' -> GREATER_OR_EQUAL;
                    default -> GREATER;
                };
            default -> null;
        };
    }

    /** A true comparison is -1, and a true {@code &&} or {@code ||} is 1. */
    long apply(long left, long right) {
        return switch (this) {
            case LOGICAL_OR -> left != 0 || right != 0 ? 1 : 0;
            case LOGICAL_AND -> left != 0 && right != 0 ? 1 : 0;
            case EQUAL -> left == right ? -1 : 0;
            case NOT_EQUAL -> left != right ? -1 : 0;
            case LESS -> left < right ? -1 : 0;
            case LESS_OR_EQUAL -> left <= right ? -1 : 0;
            case GREATER -> left > right ? -1 : 0;
            case GREATER_OR_EQUAL -> left >= right ? -1 : 0;
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case OR -> left | right;
            case OR_NOT -> left | ~right;
            case XOR -> left ^ right;
            case AND -> left & right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case REMAINDER -> left % right;
            case SHIFT_LEFT -> left << right;
            case SHIFT_RIGHT -> left >>> right;
        };
    }
}
