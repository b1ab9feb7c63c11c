package dev.wavesmith.llvmir;

import java.util.function.IntConsumer;

/**
 * Finds where statements begin and end without parsing them. A statement ends with its line, unless a bracket is open
 * or a comma or an equals sign stands at the break.
 */
final class Scanner {
    static final String NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._\\";

    /** The bytes that can change where a statement ends; all others are skipped in a tight loop. */
    private static final boolean[] STRUCTURAL = table("\n\";/()[]{}@");

    private static final boolean[] STRUCTURAL_IN_BODY = table("\";/{}@");
    private static final boolean[] IN_NAME = table(NAME_CHARACTERS);

    private final SourceText source;
    private final byte[] bytes;
    private final IntConsumer globals;

    Scanner(SourceText source) {
        this(source, _ -> {});
    }

    /** Tells {@code globals} where each global's name stands, in the statements and bodies that it passes over. */
    Scanner(SourceText source, IntConsumer globals) {
        this.globals = globals;
        this.source = source;
        this.bytes = source.bytes;
    }

    static boolean isNameCharacter(int c) {
        return IN_NAME[c & 0xFF];
    }

    /** Skips white space and comments. */
    int skipTrivia(int at) {
        while (at < bytes.length) {
            byte c = bytes[at];
            if (c == ' ' || c == '\n' || c == '\t' || c == '\r') at++;
            else if (startsComment(at)) at = commentEnd(at);
            else break;
        }
        return at;
    }

    /** The end of a bare or quoted name that starts at {@code at}. */
    int nameEnd(int at) {
        if (source.byteAt(at) == '"') return stringEnd(at);
        while (at < bytes.length && isNameCharacter(bytes[at])) at++;
        return at;
    }

    /** The end of the statement at {@code start}, without a comment behind it. It stops at a function's last brace. */
    int statementEnd(int start) {
        int depth = 0;
        int at = start;
        while ((at = next(STRUCTURAL, at)) < bytes.length) {
            switch (bytes[at]) {
                case '"' -> at = stringEnd(at);
                case '@' -> globals.accept(at++);
                case '(', '[', '{' -> {
                    depth++;
                    at++;
                }
                case ')', ']', '}' -> {
                    if (depth == 0 && bytes[at] == '}') return trimmed(at);
                    if (--depth < 0) throw source.error(at, "a bracket closes that was never opened");
                    at++;
                }
                default -> {
                    int next = skipTrivia(at);
                    if (next > at && depth == 0 && !continues(at, next)) return trimmed(at);
                    at = Math.max(next, at + 1);
                }
            }
        }
        if (depth > 0) throw source.error(start, "a bracket is never closed");
        return trimmed(at);
    }

    /** The offset of the brace that opens the body of the {@code define} at {@code start}. */
    int bodyStart(int start, int nameEnd) {
        int depth = 0;
        for (int at = nameEnd; (at = next(STRUCTURAL, at)) < bytes.length; ) {
            byte c = bytes[at];
            if (c == '{' && depth == 0 && bytes[at - 1] != '!') return at;
            if (c == '@') globals.accept(at);
            if (c == '(' || c == '[' || c == '{') depth++;
            if (c == ')' || c == ']' || c == '}') depth--;
            if (depth < 0) break;
            at = skipOne(at);
        }
        throw source.error(start, "this function has no body");
    }

    /** The offset after the brace that closes the one at {@code open}. */
    int bodyEnd(int open) {
        int depth = 0;
        for (int at = open; (at = next(STRUCTURAL_IN_BODY, at)) < bytes.length; at = skipOne(at)) {
            if (bytes[at] == '@') globals.accept(at);
            if (bytes[at] == '{') depth++;
            if (bytes[at] == '}' && --depth == 0) return at + 1;
        }
        throw source.error(open, "this function's body is never closed; is the file cut off?");
    }

    /** The offset of the first {@code @} outside strings and comments. */
    int globalName(int start) {
        for (int at = start; at < bytes.length; at = skipOne(at)) {
            if (bytes[at] == '@') return at;
        }
        throw source.error(start, "this function has no name");
    }

    private int next(boolean[] wanted, int from) {
        byte[] text = bytes;
        for (int at = from; at < text.length; at++) {
            if (wanted[text[at] & 0xFF]) return at;
        }
        return text.length;
    }

    /** Steps over one byte, string or comment. */
    private int skipOne(int at) {
        if (bytes[at] == '"') return stringEnd(at);
        return startsComment(at) ? commentEnd(at) : at + 1;
    }

    private boolean continues(int gapStart, int gapEnd) {
        byte last = bytes[trimmed(gapStart) - 1];
        return last == ',' || last == '=' || source.byteAt(gapEnd) == ',' || isCommentWithinLine(gapStart, gapEnd);
    }

    private boolean isCommentWithinLine(int start, int end) {
        return bytes[start] == '/' && source.slice(start, end).indexOf('\n') < 0;
    }

    private int trimmed(int end) {
        while (end > 1 && bytes[end - 1] >= 0 && bytes[end - 1] <= ' ') end--;
        return end;
    }

    private boolean startsComment(int at) {
        return bytes[at] == ';' || (bytes[at] == '/' && source.byteAt(at + 1) == '*');
    }

    private int commentEnd(int at) {
        if (bytes[at] == '/') {
            int close = source.indexOf("*/", at + 2);
            if (close < 0) throw source.error(at, "a comment is never closed");
            return close + 2;
        }
        while (at < bytes.length && bytes[at] != '\n') at++;
        return at;
    }

    private int stringEnd(int open) {
        for (int at = open + 1; at < bytes.length; at++) {
            if (bytes[at] == '"') return at + 1;
        }
        throw source.error(open, "a string is never closed");
    }

    static boolean[] table(String members) {
        boolean[] table = new boolean[256];
        for (int i = 0; i < members.length(); i++) table[members.charAt(i)] = true;
        return table;
    }
}
