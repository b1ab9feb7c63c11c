package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Parsed;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Source;
import dev.wavesmith.isa.program.Span;
import dev.wavesmith.isa.program.Statement;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Prints a file as it was written. A line that no pass has touched keeps its spelling and comments, wherever it has
 * moved to, and the comments above a deleted line stay too. A macro call, repeat or include is printed as such while
 * all that it produced is still there and in order; otherwise its expansion takes its place.
 */
public final class SourcePrinter {
    private final Parsed parsed;
    private final List<Statement> original;
    private final List<? extends Statement> statements;
    private final TextBuffer out;
    private final String lineBreak;
    /** Of the original statements: those that are still there, and those whose leading comments have been printed. */
    private final BitSet kept = new BitSet();

    private final BitSet commented = new BitSet();
    /** The text that was printed last, if it left its line open. */
    private @Nullable Span openLine;

    private @Nullable Span lastInstruction;

    private SourcePrinter(Assembly assembly, List<? extends Statement> statements, TextBuffer out) {
        this.parsed = assembly.parsed();
        this.original = parsed.statements();
        this.statements = statements;
        this.out = out;
        this.lineBreak = lineBreak(parsed.source().text());
    }

    /** The statements are the assembly's own, after any changes. */
    public static void print(Assembly assembly, List<? extends Statement> statements, TextBuffer out) {
        new SourcePrinter(assembly, statements, out).print();
    }

    private static String lineBreak(byte[] text) {
        for (int at = 1; at < text.length; at++) {
            if (text[at] == '\n') return text[at - 1] == '\r' ? "\r\n" : "\n";
        }
        return "\n";
    }

    private void print() {
        for (Statement statement : statements) {
            Span span = statement.span();
            if (span != null) kept.set(span.index());
        }
        boolean keepsCalls = !parsed.countsMacroCalls() || areAllCallsIntact();
        for (int at = 0; at < statements.size(); ) {
            int length = keepsCalls ? intactCallLength(at) : 0;
            if (length > 0) printCall(statements.get(at));
            else print(statements.get(at));
            at += Math.max(length, 1);
        }
        printCommentsOfDeleted(original.size());
        byte[] text = parsed.source().text();
        if (parsed.tail() < text.length) closeLine();
        out.append(text, parsed.tail(), text.length - parsed.tail());
    }

    /** Labels that macros number by counting calls stay unique only if no call, or every call, is expanded. */
    private boolean areAllCallsIntact() {
        long intact = 0;
        for (int at = 0; at < statements.size(); at++) intact += intactCallLength(at);
        return intact
                == original.stream()
                        .filter(statement -> statement.expandedFrom() != null)
                        .count();
    }

    /** How many statements from {@code at} on are the whole, unchanged product of one call; 0 if they are not. */
    private int intactCallLength(int at) {
        Statement call = statements.get(at).expandedFrom();
        if (call == null) return 0;
        int first = spanOf(call).index();
        int length = 0;
        while (first + length < original.size() && original.get(first + length).expandedFrom() == call) {
            Statement statement = at + length < statements.size() ? statements.get(at + length) : null;
            if (statement == null
                    || isEdited(statement)
                    || !spanOf(original.get(first + length)).equals(statement.span())) return 0;
            length++;
        }
        return length;
    }

    private void printCall(Statement first) {
        Span call = spanOf(Objects.requireNonNull(first.expandedFrom()));
        printCommentsOfDeleted(call.index());
        commented.set(call.index());
        copy(call, call.lead(), call.end());
    }

    private void print(Statement statement) {
        Span span = statement.span();
        if (span == null) {
            closeLine();
            if (statement instanceof Instruction) indentLike(lastInstruction);
            out.append(statement.toString()).append(lineBreak);
            return;
        }
        if (statement instanceof Instruction) lastInstruction = span;
        printCommentsOfDeleted(span.index());
        printCommentsOfCall(statement);
        int from = commented.get(span.index()) ? lineStart(span) : span.lead();
        commented.set(span.index());
        if (isEdited(statement)) {
            copy(span, from, span.start());
            out.append(statement.toString());
            out.append(span.source().text(), span.codeEnd(), span.end() - span.codeEnd());
            openLine = span.source().text()[span.end() - 1] == '\n' ? null : span;
        } else {
            copy(span, from, span.end());
        }
    }

    private void printCommentsOfDeleted(int before) {
        if (before == 0 || kept.get(before - 1) || commented.get(before - 1)) return;
        for (int index = kept.previousSetBit(before - 1) + 1; index < before; index++) {
            Statement deleted = original.get(index);
            printCommentsOfCall(deleted);
            commented.set(index);
            printComments(spanOf(deleted));
        }
    }

    /** The comments above a call that is expanded go with the first statement that it produced. */
    private void printCommentsOfCall(Statement statement) {
        Statement call = statement.expandedFrom();
        int index = spanOf(statement).index();
        if (call != null && spanOf(call).index() == index && !commented.get(index)) printComments(spanOf(call));
    }

    private void printComments(Span span) {
        if (lineStart(span) > span.lead()) copy(span, span.lead(), lineStart(span));
    }

    /** Where the blanks before a statement start. */
    private static int lineStart(Span span) {
        byte[] text = span.source().text();
        int at = span.start();
        while (at > span.lead() && (text[at - 1] == ' ' || text[at - 1] == '\t')) at--;
        return at;
    }

    private void indentLike(@Nullable Span model) {
        if (model == null) out.append('\t');
        else out.append(model.source().text(), lineStart(model), model.start() - lineStart(model));
    }

    private void copy(Span span, int from, int to) {
        Source source = span.source();
        if (openLine != null && (openLine.source() != source || openLine.end() != from)) closeLine();
        out.append(source.text(), from, to - from);
        if (to > from) openLine = source.text()[to - 1] == '\n' ? null : span;
    }

    private void closeLine() {
        if (openLine != null) out.append(lineBreak);
        openLine = null;
    }

    private static boolean isEdited(Statement statement) {
        return statement instanceof Instruction instruction && instruction.isEdited();
    }

    private static Span spanOf(Statement statement) {
        return Objects.requireNonNull(statement.span());
    }
}
