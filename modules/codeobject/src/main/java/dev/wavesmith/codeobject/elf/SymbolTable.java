package dev.wavesmith.codeobject.elf;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A symbol table read in place by index, so that a name costs nothing until it is asked for. */
public final class SymbolTable {
    private static final int ENTRY_SIZE = 24;
    private static final int ST_INFO = 4;
    private static final int ST_OTHER = 5;
    private static final int ST_SHNDX = 6;
    private static final int ST_VALUE = 8;
    private static final int ST_SIZE = 16;
    private static final int STT_OBJECT = 1;
    private static final int STT_FUNC = 2;
    private static final int STB_WEAK = 2;
    private static final int SHN_LORESERVE = 0xff00;

    /** In the order of their numbers. */
    public enum Visibility {
        DEFAULT,
        INTERNAL,
        HIDDEN,
        PROTECTED
    }

    private final ByteBuffer entries;
    private final ByteBuffer names;
    private final List<Section> sections;
    private final boolean sectionRelative;

    SymbolTable(ByteBuffer entries, ByteBuffer names, List<Section> sections, boolean sectionRelative) {
        this.entries = entries;
        this.names = names;
        this.sections = sections;
        this.sectionRelative = sectionRelative;
    }

    public int count() {
        return entries.limit() / ENTRY_SIZE;
    }

    public String name(int symbol) {
        return ElfFile.stringAt(names, entries.getInt(symbol * ENTRY_SIZE));
    }

    public boolean isFunction(int symbol) {
        return (info(symbol) & 0xf) == STT_FUNC;
    }

    public boolean isObject(int symbol) {
        return (info(symbol) & 0xf) == STT_OBJECT;
    }

    public boolean isLocal(int symbol) {
        return info(symbol) >> 4 == 0;
    }

    public boolean isWeak(int symbol) {
        return info(symbol) >> 4 == STB_WEAK;
    }

    public Visibility visibility(int symbol) {
        return Visibility.values()[entries.get(symbol * ENTRY_SIZE + ST_OTHER) & 3];
    }

    /** The section that defines a symbol, or null if it is undefined or absolute. */
    public @Nullable Section section(int symbol) {
        int index = entries.getChar(symbol * ENTRY_SIZE + ST_SHNDX);
        return index == 0 || index >= SHN_LORESERVE || index >= sections.size() ? null : sections.get(index);
    }

    public long address(int symbol) {
        long value = entries.getLong(symbol * ENTRY_SIZE + ST_VALUE);
        Section section = sectionRelative ? section(symbol) : null;
        return section == null ? value : section.address() + value;
    }

    public long size(int symbol) {
        return entries.getLong(symbol * ENTRY_SIZE + ST_SIZE);
    }

    private int info(int symbol) {
        return entries.get(symbol * ENTRY_SIZE + ST_INFO) & 0xff;
    }
}
