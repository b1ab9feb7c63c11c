package dev.wavesmith.opt.pass;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Edits to a kernel, by index into its code, which stay apart until {@link #apply} makes them all at once. */
public final class Rewrite {
    private final Kernel kernel;
    private final ControlFlow flow;
    /** By statement: what goes in before it, and what takes its place. Both are made on first use. */
    private @Nullable List<Statement> @Nullable [] insertions;

    private @Nullable List<? extends Statement> @Nullable [] replacements;

    public Rewrite(Kernel kernel) {
        this.kernel = kernel;
        this.flow = kernel.flow();
    }

    /** Puts a replacement, or nothing for null, in the place of each instruction in scope. */
    public static Kernel map(Kernel kernel, Scope scope, Function<Instruction, @Nullable Instruction> change) {
        Rewrite rewrite = new Rewrite(kernel);
        Instruction[] code = kernel.flow().code();
        for (int at = 0; at < code.length; at++) {
            if (!scope.allows(code[at])) continue;
            Instruction changed = change.apply(code[at]);
            if (changed == null) rewrite.remove(at);
            else rewrite.replace(at, changed);
        }
        return rewrite.apply();
    }

    public static Kernel removeIf(Kernel kernel, Scope scope, Predicate<Instruction> test) {
        return map(kernel, scope, instruction -> test.test(instruction) ? null : instruction);
    }

    public void remove(int at) {
        replaceStatement(flow.statementIndex(at), List.of());
    }

    public void replace(int at, Instruction instruction) {
        if (instruction != flow.code()[at]) replaceStatement(flow.statementIndex(at), List.of(instruction));
    }

    /** After the labels in front of the instruction. */
    public void before(int at, List<? extends Statement> statements) {
        beforeStatement(flow.statementIndex(at), statements);
    }

    public void after(int at, List<? extends Statement> statements) {
        beforeStatement(flow.statementIndex(at) + 1, statements);
    }

    /** Last in a block that is not empty, but ahead of its branch. */
    public void atEnd(int block, List<? extends Statement> statements) {
        int last = flow.end(block) - 1;
        if (Instructions.transfersControl(flow.code()[last])) before(last, statements);
        else after(last, statements);
    }

    /** By index into the kernel's statements, where their count stands for the end. */
    public void beforeStatement(int index, List<? extends Statement> statements) {
        if (statements.isEmpty()) return;
        if (insertions == null) insertions = perStatement();
        List<Statement> present = insertions[index];
        if (present == null) insertions[index] = new ArrayList<>(statements);
        else present.addAll(statements);
    }

    public void replaceStatement(int index, List<? extends Statement> statements) {
        if (replacements == null) replacements = perStatement();
        replacements[index] = statements;
    }

    public Kernel apply() {
        if (insertions == null && replacements == null) return kernel;
        List<Statement> old = kernel.statements();
        List<Statement> body = new ArrayList<>(old.size() + old.size() / 8);
        for (int index = 0; index <= old.size(); index++) {
            List<Statement> inserted = insertions == null ? null : insertions[index];
            if (inserted != null) body.addAll(inserted);
            List<? extends Statement> replacement = replacements == null ? null : replacements[index];
            if (replacement != null) body.addAll(replacement);
            else if (index < old.size()) body.add(old.get(index));
        }
        return kernel.with(body);
    }

    @SuppressWarnings("unchecked") // Java has no arrays of a generic type.
    private @Nullable List<Statement>[] perStatement() {
        return (List<Statement>[]) new List<?>[kernel.statements().size() + 1];
    }
}
