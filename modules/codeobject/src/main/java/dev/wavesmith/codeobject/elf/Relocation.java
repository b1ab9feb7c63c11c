package dev.wavesmith.codeobject.elf;

import java.util.OptionalLong;

/**
 * A place at {@code address} that the linker or the loader fills in.
 *
 * @param symbol the name, which is empty where the value is counted from a section or from the start of the file
 * @param symbolAddress empty if the symbol is defined in another file
 */
public record Relocation(long address, int type, String symbol, OptionalLong symbolAddress, long addend) {}
