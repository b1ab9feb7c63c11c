package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Reader;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Span;
import dev.wavesmith.isa.program.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Prints one statement a line, unindented, with macros expanded and with numbers for the symbols in registers and
 * modifiers. Block comments on lines of their own stay, since generators mark their sections with them, and so do
 * memory tokens.
 */
public final class ResolvedPrinter {
    private final TextBuffer out;
    private final boolean keepsComments;

    /** With {@code keepsComments}, a comment after a statement stays. */
    public ResolvedPrinter(TextBuffer out, boolean keepsComments) {
        this.out = out;
        this.keepsComments = keepsComments;
    }

    /**
     * Prints a file while it is read, after the symbols of {@code --defsym}, so that the text stands alone.
     *
     * @return the file and those that it includes
     */
    public List<Path> expand(Path file, ReadOptions options) {
        options.symbols().forEach((name, value) -> out.line(".set " + name + ", " + value));
        List<Path> files = new ArrayList<>(List.of(file));
        files.addAll(Reader.stream(Assembly.source(file), options, this::print));
        return files;
    }

    public void print(List<? extends Statement> statements) {
        for (Statement statement : statements) print(statement);
    }

    private void print(Statement statement) {
        Span span = statement.span();
        if (span != null && span.start() - span.lead() > "/**/".length()) printBlockComments(span);
        if (statement instanceof Instruction instruction) {
            instruction.printTo(out);
        } else if (statement instanceof Directive directive
                && directive.kind() != Directive.Kind.OTHER
                && directive.kind() != Directive.Kind.DEBUG) {
            return;
        } else {
            out.append(statement.toString().replace("\r", ""));
        }
        String comment = keepsComments && span != null ? span.trailingComment() : "";
        if (!comment.isEmpty() && !comment.contains(Annotations.MEANING_MARK))
            out.append(' ').append(comment);
        else if (statement instanceof Instruction instruction)
            printTokens(instruction.annotations().tokens());
        out.append('\n');
    }

    private void printTokens(List<Integer> tokens) {
        if (tokens.isEmpty()) return;
        out.append(" // " + Annotations.TOKEN_MARK)
                .append(tokens.stream().map(String::valueOf).collect(Collectors.joining(",")));
    }

    /** The text before a statement holds only blanks and comments. */
    private void printBlockComments(Span span) {
        byte[] text = span.source().text();
        int end = span.start();
        for (int at = span.lead(); at < end; at++) {
            if (text[at] <= ' ') continue;
            int start = at;
            if (text[at] == '/' && text[at + 1] == '*') {
                at += "/*".length() + 1;
                while (text[at - 1] != '*' || text[at] != '/') at++;
                for (int i = start; i <= at; i++) {
                    if (text[i] != '\r') out.append(text, i, 1);
                }
                out.append('\n');
            } else {
                while (at < end && text[at] != '\n') at++;
            }
        }
    }
}
