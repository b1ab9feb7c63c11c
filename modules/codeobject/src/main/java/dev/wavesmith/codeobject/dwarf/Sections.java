package dev.wavesmith.codeobject.dwarf;

import dev.wavesmith.base.InputException;
import dev.wavesmith.codeobject.elf.ElfFile;
import dev.wavesmith.codeobject.elf.Section;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The debug sections, each unpacked on its first use. One that is missing is empty. */
final class Sections {
    static final String INFO = ".debug_info";
    static final String ABBREV = ".debug_abbrev";
    static final String LINE = ".debug_line";
    static final String STR = ".debug_str";
    static final String LINE_STR = ".debug_line_str";
    static final String STR_OFFSETS = ".debug_str_offsets";
    static final String ADDR = ".debug_addr";
    static final String RANGES = ".debug_ranges";
    static final String RNGLISTS = ".debug_rnglists";

    private final ElfFile elf;
    private final List<Section> code;
    private final Map<String, ByteBuffer> opened = new HashMap<>();

    Sections(ElfFile elf, List<Section> code) {
        this.elf = elf;
        this.code = code;
    }

    ByteBuffer get(String name) {
        ByteBuffer bytes = opened.get(name);
        if (bytes != null) return bytes;
        // A section that cannot be unpacked is reported once, and is empty from then on.
        opened.put(name, ByteBuffer.allocate(0));
        try {
            elf.section(name).ifPresent(section -> opened.put(name, elf.read(section)));
        } catch (InputException e) {
            throw new CorruptDwarf("section " + name + " cannot be read");
        }
        return get(name);
    }

    Cursor at(String name, long offset) {
        return new Cursor(get(name), offset);
    }

    /** The linker moves what describes discarded functions to address 0 or -1, from where it may overlap real code. */
    boolean isCode(long address) {
        for (Section section : code) {
            if (section.contains(address)) return true;
        }
        return false;
    }
}
