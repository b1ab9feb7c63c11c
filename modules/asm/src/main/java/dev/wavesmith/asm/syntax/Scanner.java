package dev.wavesmith.asm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.program.Source;
import dev.wavesmith.isa.program.Span;
import dev.wavesmith.isa.program.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A position in a stretch of source text. It knows words, blanks, comments and lines. */
final class Scanner {
    private static final byte[] BOM = "\uFEFF".getBytes(UTF_8);
    private static final boolean[] IN_WORD = new boolean[256];

    static {
        for (int c = 0; c < IN_WORD.length; c++) {
            IN_WORD[c] = c < 0x80 && (Character.isLetterOrDigit(c) || "_.$?@".indexOf(c) >= 0);
        }
    }

    final Source source;
    final byte[] text;
    final int end;
    int at;
    int line;

    /** Where the previous statement ended. */
    private int lead;

    private int statementStart;
    private int statementLine;
    /** The last run of blanks that was skipped, so that a token's end is known after looking past it. */
    private int blanksStart;

    private int blanksEnd = -1;

    Scanner(Source source, int from, int to, int line) {
        this.source = source;
        this.text = source.text();
        this.at = from;
        this.end = to;
        this.line = line;
        this.lead = from;
    }

    /** Over a whole file, past its byte order mark. */
    static Scanner over(Source source) {
        byte[] text = source.text();
        boolean marked = Arrays.equals(text, 0, Math.min(text.length, BOM.length), BOM, 0, BOM.length);
        return new Scanner(source, marked ? BOM.length : 0, text.length, 1);
    }

    int lead() {
        return lead;
    }

    /** Another scanner over what this one has yet to read. */
    Scanner rest() {
        return new Scanner(source, at, end, line);
    }

    static boolean isWordPart(int c) {
        return IN_WORD[c & 0xff];
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** The end of the text reads as a line break. */
    int charAt(int position) {
        return position < end ? text[position] : '\n';
    }

    /** Skips blanks and block comments, and returns the character after them. */
    int peek() {
        int c = charAt(at);
        return c > ' ' && c != '/' ? c : skipBlanks();
    }

    private int skipBlanks() {
        int from = at;
        int c = charAt(at);
        while (true) {
            if (c == ' ' || c == '\t' || c == '\r' || c == '\f') at++;
            else if (c == '/' && charAt(at + 1) == '*') skipBlockComment();
            else break;
            c = charAt(at);
        }
        if (at > from) {
            blanksStart = from;
            blanksEnd = at;
        }
        return c;
    }

    private void skipBlockComment() {
        int lines = 0;
        for (int i = at + 2; i + 1 < end; i++) {
            if (text[i] == '\n') lines++;
            if (text[i] == '*' && text[i + 1] == '/') {
                at = i + 2;
                line += lines;
                return;
            }
        }
        throw error("this comment is never closed");
    }

    /** Where the last token ended. */
    int tokenEnd() {
        return at == blanksEnd ? blanksStart : at;
    }

    boolean atStatementEnd() {
        int c = peek();
        return c == '\n' || c == ';' || (c == '/' && charAt(at + 1) == '/');
    }

    boolean take(char expected) {
        if (peek() != expected) return false;
        at++;
        return true;
    }

    void expect(char expected) {
        if (!take(expected)) throw unexpected("'" + expected + "'");
    }

    boolean atWord() {
        int c = peek();
        return isWordPart(c) && !isDigit(c) && !(c == '.' && isDigit(charAt(at + 1)));
    }

    /** Reads letters, digits and the marks that names may hold; the result is empty if there are none. */
    Name word(Names names) {
        byte[] bytes = text;
        int from = at;
        int to = from;
        int hash = 0;
        while (to < end && isWordPart(bytes[to])) hash = Names.mix(hash, bytes[to++]);
        at = to;
        return names.get(bytes, from, to, hash);
    }

    /** A word, or any text in quotes. */
    Name name(Names names) {
        if (peek() == '"') return names.get(string());
        if (!atWord()) throw unexpected("a name");
        return word(names);
    }

    /** The text between quotes, with its escapes as they are. */
    String string() {
        if (peek() != '"') throw unexpected("a string");
        int from = at;
        if (!skipString()) throw error("this string is never closed");
        return text(from + 1, at - 1);
    }

    private boolean skipString() {
        int i = at + 1;
        while (charAt(i) != '"' && charAt(i) != '\n') i += text[i] == '\\' ? 2 : 1;
        if (charAt(i) != '"') return false;
        at = i + 1;
        return true;
    }

    /** Moves to the next statement's first character, and returns false if there is none. */
    boolean nextStatement() {
        while (at < end) {
            if (!atStatementEnd() && charAt(at) != '#') {
                statementStart = at;
                statementLine = line;
                return true;
            }
            nextLine();
        }
        return false;
    }

    /** Skips the rest of the statement, up to a trailing comment. */
    void skipCode() {
        while (!atStatementEnd()) {
            if (text[at] != '"' || !skipString()) at++;
        }
    }

    /** The rest of the statement, as written. */
    String restOfCode() {
        peek();
        int from = at;
        skipCode();
        return text(from, Math.max(from, tokenEnd()));
    }

    void expectStatementEnd() {
        if (!atStatementEnd()) throw unexpected("the end of the line");
    }

    void nextLine() {
        int i = at;
        while (i < end && text[i] != '\n') i++;
        at = Math.min(i + 1, end);
        line++;
    }

    /**
     * Skips statements until one starts with a word that {@code stop} accepts, and stays after that word. The text that
     * is passed becomes part of the current statement.
     *
     * @return where that word starts, or -1 at the end of the text
     */
    int skipUntil(Names names, WordTest stop) {
        while (at < end) {
            if (charAt(at) != '#') skipCode();
            nextLine();
            if (peek() != '.') continue;
            int start = at;
            if (stop.test(word(names).lowerCase)) return start;
        }
        return -1;
    }

    @FunctionalInterface
    interface WordTest {
        boolean test(String lowerCase);
    }

    /** Ends the statement, which has been read up to its trailing comment, and moves to the next line. */
    Span endStatement(int index) {
        int codeEnd = tokenEnd();
        nextLine();
        return spanUpToHere(index, codeEnd);
    }

    /** Ends a label, whose line may hold another statement. */
    Span endLabel(int index) {
        int codeEnd = at;
        if (atStatementEnd() || charAt(at) == '#') nextLine();
        else at = codeEnd;
        return spanUpToHere(index, codeEnd);
    }

    private Span spanUpToHere(int index, int codeEnd) {
        Span span = new Span(source, index, statementLine, lead, statementStart, codeEnd, at);
        lead = at;
        return span;
    }

    String text(int from, int to) {
        return new String(text, from, to - from, UTF_8);
    }

    SyntaxException unexpected(String expected) {
        if (atStatementEnd()) return error("expected " + expected + " before the end of the line");
        int to = at + 1;
        while (isWordPart(charAt(at)) && isWordPart(charAt(to))) to++;
        while (charAt(to) < 0) to++;
        return error("expected " + expected + ", found '" + Texts.printable(Texts.shorten(text(at, to), 40)) + "'");
    }

    SyntaxException error(String message) {
        return error(at, line, message);
    }

    /** An error about the current statement as a whole. */
    SyntaxException statementError(String message) {
        return error(statementStart, statementLine, message);
    }

    private SyntaxException error(int position, int lineNumber, String message) {
        int lineStart = position;
        while (lineStart > 0 && text[lineStart - 1] != '\n') lineStart--;
        @Nullable Statement call = source.expandedFrom();
        return new SyntaxException(source.file() + ":" + lineNumber + ":" + (position - lineStart + 1) + ": " + message
                + (call == null ? "" : " (expanded from " + call.location() + ")"));
    }
}
