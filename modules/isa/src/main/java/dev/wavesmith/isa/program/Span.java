package dev.wavesmith.isa.program;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Where a statement was written, as offsets into its source.
 *
 * @param index its place among all statements of the file, after expansion
 * @param lead where the previous statement ended: comments, blank lines and indentation lie between here and start
 * @param codeEnd where the statement's last word ends, and a trailing comment may begin
 * @param end past the line break; for a label that shares its line, past the colon
 */
public record Span(Source source, int index, int line, int lead, int start, int codeEnd, int end) {
    /** The statement as written, without a trailing comment. */
    public String code() {
        return text(start, codeEnd);
    }

    /** The comments and blank lines before the statement. */
    public String leadingText() {
        return text(lead, start);
    }

    /** With the characters that open it; empty if there is none. */
    public String trailingComment() {
        return text(codeEnd, end).strip();
    }

    private String text(int from, int to) {
        return new String(source.text(), from, to - from, UTF_8);
    }
}
