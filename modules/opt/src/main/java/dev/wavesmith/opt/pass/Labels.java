package dev.wavesmith.opt.pass;

import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds labels, and names new ones. */
public final class Labels {
    /** Where waves start in a kernel of TensileLite's: with their arguments preloaded, they skip the first code. */
    public static final List<String> TENSILE_ENTRIES = List.of("label_ASM_Start", "label_Preload_Offset_Start");

    private Labels() {}

    /** The names of all labels, for the caller to add to. */
    public static Set<String> of(List<Statement> statements) {
        Set<String> names = new HashSet<>();
        for (Statement statement : statements) {
            if (statement instanceof Label label) names.add(label.name());
        }
        return names;
    }

    /** The label's place among the kernel's statements, or -1. */
    public static int find(Kernel kernel, String name) {
        List<Statement> statements = kernel.statements();
        for (int index = 0; index < statements.size(); index++) {
            if (statements.get(index) instanceof Label label && label.name().equals(name)) return index;
        }
        return -1;
    }

    /** {@code wanted}, with a number after it if that is taken. It is taken from then on. */
    public static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int number = 1; !taken.add(name); number++) name = wanted + "_" + number;
        return name;
    }
}
