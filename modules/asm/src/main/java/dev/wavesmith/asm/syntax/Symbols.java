package dev.wavesmith.asm.syntax;

import dev.wavesmith.isa.Target;

/** Assignments, and the symbols that the assembler defines itself. */
final class Symbols {
    static final String NEXT_FREE_VGPR = ".amdgcn.next_free_vgpr";
    static final String NEXT_FREE_SGPR = ".amdgcn.next_free_sgpr";

    private static final int HEXADECIMAL = 16;

    private Symbols() {}

    /** In gfx90a, the last two characters are the minor version and the stepping. */
    static void predefine(Names names, Target target) {
        names.get(NEXT_FREE_VGPR).set(0);
        names.get(NEXT_FREE_SGPR).set(0);
        String version = target.toString().substring("gfx".length());
        int dash = version.indexOf('-');
        if (dash >= 0) version = version.substring(0, dash) + "00";
        int minor = version.length() - 2;
        define(names, "number", "major", Integer.parseInt(version, 0, minor, 10));
        define(names, "minor", "minor", Character.digit(version.charAt(minor), HEXADECIMAL));
        define(names, "stepping", "stepping", Character.digit(version.charAt(minor + 1), HEXADECIMAL));
    }

    private static void define(Names names, String part, String oldPart, int value) {
        names.get(".amdgcn.gfx_generation_" + part).set(value);
        names.get(".option.machine_version_" + oldPart).set(value);
    }

    /** Reads the value that {@code symbol} is set to. One that cannot be computed yet is computed where it is used. */
    static void assign(Name symbol, Scanner in, Evaluator evaluator) {
        Scanner definition = in.rest();
        long value = evaluator.evaluate(in);
        in.expectStatementEnd();
        if (evaluator.unresolved() == null) {
            symbol.set(value);
        } else {
            symbol.hasValue = false;
            symbol.definition = definition;
        }
    }
}
