package dev.wavesmith.sqtt;

/** Where a code object lay in memory. */
public record Load(long codeObject, long address, long size) {
    public boolean holds(long pc) {
        return pc >= address && pc - address < size;
    }
}
