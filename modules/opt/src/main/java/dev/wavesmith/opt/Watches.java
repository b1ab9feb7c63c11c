package dev.wavesmith.opt;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Journal;
import dev.wavesmith.opt.pipeline.Watch;
import dev.wavesmith.opt.structure.Ir;
import dev.wavesmith.opt.structure.Verifier;
import java.util.Set;

/** What the debugging flags do around each pass. */
public final class Watches {
    /** Writes the IR before and after each pass to before.txt and after.txt. */
    public static final Watch DUMPS = (pass, before, after, context) -> {
        Ir.print(before, context.journal().dump("before.txt").line("# before " + pass));
        Ir.print(after, context.journal().dump("after.txt").line("# after " + pass));
    };

    /** Runs the IR verifier on each pass's result. */
    public static final Watch VERIFIER = (pass, before, after, context) -> {
        Journal complaints = new Journal();
        if (after != before) Verifier.verify(after, context.with(complaints));
        complaints.takeLines().forEach(line -> context.journal().say(line + " (after " + pass + ")"));
    };

    private Watches() {}

    /** Says how many instructions each of these passes leaves. */
    public static Watch trace(Set<String> passes) {
        return (pass, before, after, context) -> {
            if (!passes.contains(pass)) return;
            String change = after == before
                    ? "unchanged"
                    : before.flow().code().length + " -> " + after.flow().code().length + " instructions";
            context.remark(pass, before.name() + ": " + change);
        };
    }

    /** Writes a line of JSON with the order of the instructions around each of these passes, or around all if none. */
    public static Watch snapshots(String file, Set<String> passes) {
        return (pass, before, after, context) -> {
            if (!passes.isEmpty() && !passes.contains(pass)) return;
            TextBuffer out = context.journal().dump(file);
            out.append("{\"pass\":").appendJson(pass).append(",\"function\":").appendJson(before.name());
            appendOrder(out.append(",\"before\":"), before);
            appendOrder(out.append(",\"after\":"), after);
            out.line("}");
        };
    }

    private static void appendOrder(TextBuffer out, Kernel kernel) {
        Instruction[] code = kernel.flow().code();
        out.append('[');
        for (int at = 0; at < code.length; at++) (at == 0 ? out : out.append(',')).appendJson(code[at].toString());
        out.append(']');
    }
}
