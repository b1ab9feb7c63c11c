package dev.wavesmith.llvmir.profile;

import dev.wavesmith.llvmir.SourceText;

/** Steps through the tokens of MLIR text: words, strings and single marks. It makes no object for a token. */
final class MlirCursor {
    private final SourceText source;
    private int start;
    private int end;
    private int previousEnd;

    MlirCursor(SourceText source, int offset) {
        this.source = source;
        this.end = offset;
        advance();
    }

    int start() {
        return start;
    }

    /** Where the token before this one ended. */
    int previousEnd() {
        return previousEnd;
    }

    boolean atEnd() {
        return start == source.length();
    }

    boolean is(String token) {
        return end - start == token.length() && source.startsWith(token, start);
    }

    boolean skip(String token) {
        boolean matches = is(token);
        if (matches) advance();
        return matches;
    }

    void expect(String token) {
        if (!skip(token)) throw fault("expected '" + token + "', but found");
    }

    String token() {
        return source.slice(start, end);
    }

    String take() {
        String token = token();
        advance();
        return token;
    }

    SummaryFault fault(String cause) {
        return new SummaryFault(source.place(start), cause, atEnd() ? "the end of the file" : token());
    }

    void advance() {
        previousEnd = end;
        start = skipTrivia(end);
        end = start;
        if (atEnd()) return;
        int first = source.byteAt(end++);
        if (first == '"') skipString();
        else if (first == '-' && source.byteAt(end) == '>') end++;
        else if (isInWord(first) || "#@%-".indexOf(first) >= 0) skipWord();
    }

    private int skipTrivia(int at) {
        for (boolean inComment = false; at < source.length(); at++) {
            int c = source.byteAt(at);
            if (c == '\n') inComment = false;
            else if (c == '/' && source.byteAt(at + 1) == '/') inComment = true;
            else if (c > ' ' && !inComment) break;
        }
        return at;
    }

    private void skipString() {
        for (int c; (c = source.byteAt(end)) != '"'; end += c == '\\' ? 2 : 1) {
            if (c == '\n' || end >= source.length()) throw source.error(start, "a string is not closed on its line");
        }
        end++;
    }

    private void skipWord() {
        while (isInWord(source.byteAt(end)) || isExponentSign(source.byteAt(end))) end++;
    }

    private boolean isExponentSign(int c) {
        return (c == '-' || c == '+') && Character.toLowerCase(source.byteAt(end - 1)) == 'e';
    }

    private static boolean isInWord(int c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$';
    }
}
