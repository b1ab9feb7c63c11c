package dev.wavesmith.asm.stir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.program.Source;
import dev.wavesmith.isa.program.Span;

/** The words, numbers, strings and marks of IR text, one at a time. */
final class Tokens {
    private final Source source;
    private final byte[] text;
    private int at;
    private int line = 1;
    private int lineStart;
    private int start;
    private String current = "";

    Tokens(Source source) {
        this.source = source;
        this.text = source.text();
        // Passes over a byte order mark.
        while (at < text.length && text[at] < 0) at++;
        next();
    }

    /** A string keeps its quotes. Empty at the end of the text. */
    String peek() {
        return current;
    }

    /** Whether a colon follows the current token directly, as it follows a label. */
    boolean isBeforeColon() {
        return at < text.length && text[at] == ':';
    }

    int line() {
        return line;
    }

    /** Where the current token stands; IR is printed afresh, so its text does not matter. */
    Span span(int index) {
        return new Span(source, index, line, start, start, start, start);
    }

    String next() {
        String taken = current;
        skipBlanks();
        start = at;
        if (at < text.length && text[at] == '"') skipString();
        else if (at < text.length && (isWordPart(at) || text[at] == '-')) skipWord();
        else if (at < text.length) at++;
        current = new String(text, start, at - start, UTF_8);
        return taken;
    }

    boolean take(String expected) {
        if (!current.equals(expected)) return false;
        next();
        return true;
    }

    void expect(String expected) {
        if (!take(expected)) throw unexpected("'" + expected + "'");
    }

    String word() {
        if (current.isEmpty() || !isWordPart(start)) throw unexpected("a name");
        return next();
    }

    boolean atString() {
        return current.startsWith("\"");
    }

    /** Without its quotes. */
    String string() {
        if (!atString()) throw unexpected("a string");
        String quoted = next();
        return quoted.substring(1, quoted.length() - 1);
    }

    int integer() {
        try {
            int value = Integer.decode(current);
            next();
            return value;
        } catch (NumberFormatException _) {
            throw unexpected("a number");
        }
    }

    InputException unexpected(String expected) {
        String found = current.isEmpty() ? "the end of the file" : "'" + Texts.shorten(current, 40) + "'";
        return error("expected " + expected + ", found " + Texts.printable(found));
    }

    InputException error(String message) {
        return new InputException(source.file() + ":" + line + ":" + (start - lineStart + 1) + ": " + message);
    }

    private void skipBlanks() {
        boolean inLineComment = false;
        boolean inBlockComment = false;
        for (; at < text.length; at++) {
            if (text[at] == '\n') {
                line++;
                lineStart = at + 1;
                inLineComment = false;
            } else if (inBlockComment) {
                inBlockComment = text[at - 1] != '*' || text[at] != '/';
            } else if (!inLineComment && (text[at] < 0 || text[at] > ' ')) {
                inLineComment = text[at] == '#' || isAt("//");
                inBlockComment = isAt("/*");
                if (!inLineComment && !inBlockComment) return;
            }
        }
    }

    private boolean isAt(String pair) {
        return at + 1 < text.length && text[at] == pair.charAt(0) && text[at + 1] == pair.charAt(1);
    }

    private void skipString() {
        do {
            at++;
        } while (at < text.length && text[at] != '"' && text[at] != '\n');
        if (at == text.length || text[at] != '"') throw error("this string is never closed");
        at++;
    }

    /** A number's exponent may have a sign. */
    private void skipWord() {
        boolean isNumber = text[at] == '-' || Character.isDigit(text[at]);
        do {
            at++;
        } while (at < text.length
                && (isWordPart(at) || (isNumber && text[at - 1] == 'e' && (text[at] == '-' || text[at] == '+'))));
    }

    private boolean isWordPart(int position) {
        int c = text[position];
        return c > 0 && (Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$');
    }
}
