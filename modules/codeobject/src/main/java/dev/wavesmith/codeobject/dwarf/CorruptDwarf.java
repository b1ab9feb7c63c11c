package dev.wavesmith.codeobject.dwarf;

/** Damage in the debug information. It costs the source lines that it touches, and nothing else. */
final class CorruptDwarf extends RuntimeException {
    private static final long serialVersionUID = 1;

    CorruptDwarf(String problem) {
        super(problem);
    }
}
