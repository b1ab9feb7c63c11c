package dev.wavesmith.codeobject.elf;

/**
 * A section header.
 *
 * @param address where the section is loaded; in a relocatable file, where {@link ElfFile} has laid it out
 */
public record Section(
        int index,
        String name,
        int type,
        long flags,
        long address,
        long offset,
        long size,
        int link,
        int info,
        long alignment) {
    static final int PROGBITS = 1;
    static final int SYMTAB = 2;
    static final int RELA = 4;
    static final int NOTE = 7;
    static final int NOBITS = 8;
    static final int DYNSYM = 11;
    static final int INIT_ARRAY = 14;
    static final int FINI_ARRAY = 15;

    static final long WRITE = 1;
    static final long ALLOC = 2;
    static final long EXECUTE = 4;
    static final long COMPRESSED = 0x800;

    public boolean isLoaded() {
        return (flags & ALLOC) != 0;
    }

    public boolean isWritable() {
        return (flags & WRITE) != 0;
    }

    public boolean isCode() {
        return (flags & EXECUTE) != 0 && hasBytes();
    }

    /** False for a section such as {@code .bss}, which takes no room in the file. */
    public boolean hasBytes() {
        return type != NOBITS;
    }

    /** True for code and data, and false for tables such as symbols and notes. */
    public boolean holdsProgram() {
        return isLoaded() && (type == PROGBITS || type == NOBITS || type == INIT_ARRAY || type == FINI_ARRAY);
    }

    public long end() {
        return address + size;
    }

    public boolean contains(long at) {
        return Long.compareUnsigned(at - address, size) < 0;
    }
}
