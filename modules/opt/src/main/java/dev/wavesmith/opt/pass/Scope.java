package dev.wavesmith.opt.pass;

import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Span;
import dev.wavesmith.isa.program.Statement;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * The statements that passes may move, change or delete. It knows them by their place in the file, so it holds from
 * pass to pass. A wait or a nop that safety needs may still go in anywhere.
 */
public final class Scope {
    public static final Scope ALL = new Scope(0, Integer.MAX_VALUE, new BitSet());

    private final int first;
    private final int last;
    private final BitSet frozen;

    private Scope(int first, int last, BitSet frozen) {
        this.first = first;
        this.last = last;
        this.frozen = frozen;
    }

    /** From one statement through another; null stands for the kernel's start or end. */
    public static Scope between(@Nullable Statement first, @Nullable Statement last) {
        return new Scope(place(first, 0), place(last, Integer.MAX_VALUE), new BitSet());
    }

    /** This scope less some statements. */
    public Scope without(Collection<? extends Statement> statements) {
        BitSet more = (BitSet) frozen.clone();
        for (Statement statement : statements) {
            if (statement.span() != null) more.set(place(statement, 0));
        }
        return new Scope(first, last, more);
    }

    /** What a pass has made is always in scope. */
    public boolean allows(Statement statement) {
        Span span = statement.span();
        return span == null || (span.index() >= first && span.index() <= last && !frozen.get(span.index()));
    }

    /** Whether it holds the kernel's first instruction. */
    public boolean holdsEntry(Kernel kernel) {
        Instruction[] code = kernel.flow().code();
        return code.length > 0 && allows(code[0]);
    }

    /** What a statement is known by through all edits and moves: its place in the file, or -1 if a pass made it. */
    public static int place(Statement statement) {
        return place(statement, -1);
    }

    private static int place(@Nullable Statement statement, int otherwise) {
        Span span = statement == null ? null : statement.span();
        return span == null ? otherwise : span.index();
    }
}
