package dev.wavesmith.analysis.flow;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.sqtt.code.CodeLine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads disassembled lines as a kernel, with one instruction for each line. */
final class Reassembly {
    /** A listing is a user's text, and must not reach the assembler's directives, comments or macros. */
    private static final Pattern PLAIN = Pattern.compile("[a-z][a-z0-9]*_\\w+( [\\w ,:.|()\\[\\]+&-]*)?");

    private static final String UNKNOWN = ".long 0";

    private Reassembly() {}

    /** The lines' instructions end the kernel's code. A branch to {@code root} comes first if that is not the first. */
    static Kernel parse(Code code, List<CodeLine> lines, long root, boolean isEntry, Generation generation) {
        Target target = code.target().orElseGet(() -> likeliest(generation, lines));
        Set<Long> labelled = new HashSet<>(Set.of(root));
        for (CodeLine line : lines) labelled.add(line.branchTarget());

        List<String> texts = new ArrayList<>();
        if (root != lines.getFirst().address()) texts.add("s_branch " + label(root));
        for (CodeLine line : lines)
            texts.add((labelled.contains(line.address()) ? label(line.address()) + ":\n" : "") + text(line));

        List<Statement> body = statements(texts, target);
        int waveSize = code.codeObject().map(object -> object.waveSizeAt(root)).orElse(target.defaultWaveSize());
        return new Kernel(new Kernel.Header("traced", target, isEntry, waveSize, Map.of()), body);
    }

    /** Halves the texts until one that cannot be read stands alone, and makes that opaque. */
    private static List<Statement> statements(List<String> texts, Target target) {
        List<Statement> statements = new ArrayList<>();
        try {
            for (Statement statement :
                    Assembly.parse("traced", String.join("\n", texts), target).statements()) {
                if (statement instanceof Instruction || statement instanceof Label) statements.add(statement);
            }
            if (statements.stream().filter(Instruction.class::isInstance).count() == texts.size()) return statements;
        } catch (InputException unreadable) {
            // Found by halving, below.
        }
        if (texts.size() == 1) return List.of(Instruction.opaque(".long", "0", null));
        statements.clear();
        statements.addAll(statements(texts.subList(0, texts.size() / 2), target));
        statements.addAll(statements(texts.subList(texts.size() / 2, texts.size()), target));
        return statements;
    }

    private static String text(CodeLine line) {
        String text = line.text().strip();
        if (!PLAIN.matcher(text).matches()) return UNKNOWN;
        return Routine.branches(line) ? line.mnemonic() + " " + label(line.branchTarget()) : text;
    }

    private static String label(long address) {
        return ".L" + Long.toHexString(address);
    }

    /** The first of a generation's common chips that knows every mnemonic. */
    private static Target likeliest(Generation generation, List<CodeLine> lines) {
        List<Target> common = switch (generation) {
            case GFX9 -> List.of(Target.GFX942, Target.GFX950, Target.GFX90A);
            case GFX10 -> List.of(Target.GFX1030);
            case GFX11 -> List.of(Target.GFX1100, Target.GFX1151);
            case GFX12 -> List.of(Target.GFX1201);
            case GFX1250 -> List.of(Target.GFX1250);
        };
        for (Target target : common) {
            if (lines.stream().allMatch(line -> Opcodes.of(target).find(line.mnemonic()) != null)) return target;
        }
        return common.getFirst();
    }
}
