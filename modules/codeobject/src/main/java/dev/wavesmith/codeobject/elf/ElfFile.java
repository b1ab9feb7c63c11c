package dev.wavesmith.codeobject.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.InputException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** An ELF file's sections, symbols and notes. It is immutable, and every buffer that it hands out is a fresh view. */
public final class ElfFile {
    public static final int MAGIC = 0x464c457f;
    public static final int EM_AMDGPU = 224;

    private static final int HEADER_SIZE = 64;
    private static final int EI_CLASS = 4;
    private static final int EI_DATA = 5;
    private static final int EI_ABIVERSION = 8;
    private static final int E_TYPE = 16;
    private static final int E_MACHINE = 18;
    private static final int E_SHOFF = 40;
    private static final int E_FLAGS = 48;
    private static final int E_SHNUM = 60;
    private static final int E_SHSTRNDX = 62;
    private static final int ELFCLASS64 = 2;
    private static final int ELFDATA2MSB = 2;
    private static final int ET_REL = 1;

    private static final int SECTION_HEADER_SIZE = 64;
    private static final int SH_TYPE = 4;
    private static final int SH_FLAGS = 8;
    private static final int SH_ADDR = 16;
    private static final int SH_OFFSET = 24;
    private static final int SH_SIZE = 32;
    private static final int SH_LINK = 40;
    private static final int SH_INFO = 44;
    private static final int SH_ADDRALIGN = 48;
    private static final int SHN_XINDEX = 0xffff;

    private static final int COMPRESSION_HEADER_SIZE = 24;
    private static final int CH_SIZE = 8;
    private static final int ELFCOMPRESS_ZSTD = 2;
    private static final int NOTE_HEADER_SIZE = 12;
    private static final int RELA_SIZE = 24;
    /** Kernels and their descriptors need no more than this. */
    private static final int LAYOUT_ALIGNMENT = 256;

    private final String name;
    private final MemorySegment bytes;
    private final ByteBuffer header;
    private final List<Section> sections;

    /** Reads the section headers. {@code name} stands in error messages. */
    public ElfFile(String name, MemorySegment bytes) {
        this.name = name;
        this.bytes = bytes;
        if (!isElf(bytes)) throw error(bytes.byteSize() == 0 ? "the file is empty" : "not an ELF file");
        this.header = buffer(slice(0, HEADER_SIZE, "the ELF header"));
        if (header.get(EI_CLASS) != ELFCLASS64 || header.get(EI_DATA) == ELFDATA2MSB) {
            throw error("not a 64-bit little-endian ELF file");
        }
        this.sections = readSections();
    }

    public static boolean isElf(MemorySegment bytes) {
        return bytes.byteSize() >= Integer.BYTES
                && buffer(bytes.asSlice(0, Integer.BYTES)).getInt(0) == MAGIC;
    }

    /** The machine of the ELF file that {@code bytes} start with, or 0 if that is blank or cut off. */
    public static int machineOf(MemorySegment bytes) {
        return bytes.byteSize() < HEADER_SIZE
                ? 0
                : buffer(bytes.asSlice(0, HEADER_SIZE)).getChar(E_MACHINE);
    }

    /** True for an ELF file that is not for another machine. Hand-made code objects leave the machine blank. */
    public static boolean mayBeCodeObject(MemorySegment bytes) {
        return isElf(bytes) && (machineOf(bytes) == EM_AMDGPU || machineOf(bytes) == 0);
    }

    /** A little-endian view of less than 2 GB. */
    public static ByteBuffer buffer(MemorySegment segment) {
        return segment.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The zero-terminated string at {@code offset}, which is empty if that lies outside the table. */
    public static String stringAt(ByteBuffer table, long offset) {
        if (offset < 0 || offset >= table.limit()) return "";
        int start = (int) offset;
        int end = start;
        while (end < table.limit() && table.get(end) != 0) end++;
        byte[] text = new byte[end - start];
        table.get(start, text);
        return new String(text, UTF_8);
    }

    public String name() {
        return name;
    }

    public MemorySegment bytes() {
        return bytes;
    }

    /** The file's own size, where other data follows it. */
    public long extent() {
        long end = header.getLong(E_SHOFF) + (long) sections.size() * SECTION_HEADER_SIZE;
        for (Section section : sections) {
            if (section.hasBytes()) end = Math.max(end, section.offset() + section.size());
        }
        return Math.min(end, bytes.byteSize());
    }

    public int flags() {
        return header.getInt(E_FLAGS);
    }

    public int abiVersion() {
        return header.get(EI_ABIVERSION);
    }

    /** True for an assembler's or a compiler's output that has not been linked. */
    public boolean isRelocatable() {
        return header.getChar(E_TYPE) == ET_REL;
    }

    public List<Section> sections() {
        return sections;
    }

    public Optional<Section> section(String sectionName) {
        for (Section section : sections) {
            if (section.name().equals(sectionName)) return Optional.of(section);
        }
        return Optional.empty();
    }

    /** A section's bytes, unpacked if they are compressed. */
    public MemorySegment contents(Section section) {
        String what = "section " + section.name();
        MemorySegment stored = section.hasBytes() ? slice(section.offset(), section.size(), what) : bytes.asSlice(0, 0);
        if ((section.flags() & Section.COMPRESSED) == 0 || section.isLoaded()) return stored;
        if (stored.byteSize() < COMPRESSION_HEADER_SIZE) throw error(what + " is cut off");
        ByteBuffer packing = buffer(stored.asSlice(0, COMPRESSION_HEADER_SIZE));
        Compression method = packing.getInt(0) == ELFCOMPRESS_ZSTD ? Compression.ZSTD : Compression.ZLIB;
        return method.unpack(stored.asSlice(COMPRESSION_HEADER_SIZE), packing.getLong(CH_SIZE), name + ": " + what);
    }

    /** As {@link #contents}, for a section that is parsed. */
    public ByteBuffer read(Section section) {
        if (section.size() > Integer.MAX_VALUE) throw error("section " + section.name() + " is past the limit of 2 GB");
        return buffer(contents(section));
    }

    /** The full symbol table, or the dynamic one if the file is stripped. */
    public SymbolTable symbols() {
        for (Section section : sections) {
            if (section.type() == Section.SYMTAB) return symbols(section);
        }
        for (Section section : sections) {
            if (section.type() == Section.DYNSYM) return symbols(section);
        }
        return new SymbolTable(ByteBuffer.allocate(0), ByteBuffer.allocate(0), sections, false);
    }

    private SymbolTable symbols(Section table) {
        return new SymbolTable(read(table), read(linked(table.link())), sections, isRelocatable());
    }

    /** The places in loaded sections that the linker or the loader has yet to fill in. */
    public List<Relocation> relocations() {
        List<Relocation> relocations = new ArrayList<>();
        for (Section section : sections) {
            if (section.type() != Section.RELA) continue;
            if (!(isRelocatable() ? linked(section.info()) : section).isLoaded()) continue;
            long base = isRelocatable() ? linked(section.info()).address() : 0;
            SymbolTable symbols = symbols(linked(section.link()));
            ByteBuffer in = read(section);
            while (in.remaining() >= RELA_SIZE) relocations.add(readRelocation(in, base, symbols));
        }
        return relocations;
    }

    private Relocation readRelocation(ByteBuffer in, long base, SymbolTable symbols) {
        long address = base + in.getLong();
        int type = in.getInt();
        int symbol = in.getInt();
        long addend = in.getLong();
        if (symbol == 0) return new Relocation(address, type, "", OptionalLong.of(0), addend);
        if (symbol < 0 || symbol >= symbols.count()) throw error("a relocation has no symbol");
        OptionalLong defined =
                symbols.section(symbol) == null ? OptionalLong.empty() : OptionalLong.of(symbols.address(symbol));
        return new Relocation(address, type, symbols.name(symbol), defined, addend);
    }

    private Section linked(int index) {
        if (index < 0 || index >= sections.size()) throw error("a section refers to one that does not exist");
        return sections.get(index);
    }

    /** The contents of each note with this owner and type. */
    public List<ByteBuffer> notes(String owner, int type) {
        List<ByteBuffer> notes = new ArrayList<>();
        for (Section section : sections) {
            if (section.type() != Section.NOTE) continue;
            ByteBuffer in = read(section);
            while (in.remaining() >= NOTE_HEADER_SIZE) {
                long ownerSize = Integer.toUnsignedLong(in.getInt());
                long size = Integer.toUnsignedLong(in.getInt());
                boolean wanted =
                        in.getInt() == type && stringAt(in, in.position()).equals(owner);
                long start = in.position() + alignUp(ownerSize, Integer.BYTES);
                if (start + size > in.limit()) throw error("a note runs past the end of its section");
                if (wanted) notes.add(in.slice((int) start, (int) size));
                in.position((int) Math.min(start + alignUp(size, Integer.BYTES), in.limit()));
            }
        }
        return notes;
    }

    public InputException error(String problem) {
        return new InputException(name + ": " + problem);
    }

    private List<Section> readSections() {
        long start = header.getLong(E_SHOFF);
        if (start == 0) throw error("the ELF file has no section headers");
        // Numbers that do not fit the ELF header stand in the first section header.
        ByteBuffer first = buffer(slice(start, SECTION_HEADER_SIZE, "the section headers"));
        int count = header.getChar(E_SHNUM) != 0 ? header.getChar(E_SHNUM) : first.getInt(SH_SIZE);
        int nameIndex = header.getChar(E_SHSTRNDX) != SHN_XINDEX ? header.getChar(E_SHSTRNDX) : first.getInt(SH_LINK);
        if (nameIndex < 0 || nameIndex >= count) throw error("the ELF file has no section names");
        ByteBuffer table = table(start, (long) count * SECTION_HEADER_SIZE, "the section headers");
        int nameHeader = nameIndex * SECTION_HEADER_SIZE;
        ByteBuffer names =
                table(table.getLong(nameHeader + SH_OFFSET), table.getLong(nameHeader + SH_SIZE), "the section names");

        List<Section> all = new ArrayList<>(count);
        long nextAddress = 0;
        for (int index = 0; index < count; index++) {
            int at = index * SECTION_HEADER_SIZE;
            Section section = new Section(
                    index,
                    stringAt(names, table.getInt(at)),
                    table.getInt(at + SH_TYPE),
                    table.getLong(at + SH_FLAGS),
                    isRelocatable() ? nextAddress : table.getLong(at + SH_ADDR),
                    table.getLong(at + SH_OFFSET),
                    table.getLong(at + SH_SIZE),
                    table.getInt(at + SH_LINK),
                    table.getInt(at + SH_INFO),
                    table.getLong(at + SH_ADDRALIGN));
            if (section.isLoaded()) nextAddress = alignUp(section.end(), LAYOUT_ALIGNMENT);
            all.add(section);
        }
        return List.copyOf(all);
    }

    private ByteBuffer table(long offset, long size, String what) {
        if (size > Integer.MAX_VALUE) throw error("the file is cut off or corrupt in " + what);
        return buffer(slice(offset, size, what));
    }

    private MemorySegment slice(long offset, long size, String what) {
        if (offset < 0 || size < 0 || size > bytes.byteSize() - offset) {
            throw error("the file is cut off or corrupt in " + what);
        }
        return bytes.asSlice(offset, size);
    }

    private static long alignUp(long value, int alignment) {
        return (value + alignment - 1) & -alignment;
    }
}
