package dev.wavesmith.codeobject.dwarf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A unit of {@code .debug_info}: its header and root entry, and the means to read its other entries. */
final class Unit {
    // The kinds of unit in DWARF 5 whose headers are longer.
    private static final int UT_TYPE = 2;
    private static final int UT_SKELETON = 4;
    private static final int UT_SPLIT_COMPILE = 5;
    private static final int UT_SPLIT_TYPE = 6;

    // The entries of a DWARF 5 range list.
    private static final int RLE_END_OF_LIST = 0;
    private static final int RLE_BASE_ADDRESSX = 1;
    private static final int RLE_STARTX_ENDX = 2;
    private static final int RLE_STARTX_LENGTH = 3;
    private static final int RLE_OFFSET_PAIR = 4;
    private static final int RLE_BASE_ADDRESS = 5;
    private static final int RLE_START_END = 6;
    private static final int RLE_START_LENGTH = 7;

    record Range(long start, long end) {}

    private final Sections sections;
    private final int start;
    private final int end;
    private final int firstEntry;
    private final Form.Layout layout;
    private final Map<Long, Abbreviation> abbreviations;
    private final Entry root;

    /** Reads the unit at {@code start} of the section. */
    Unit(Sections sections, int start) {
        this.sections = sections;
        this.start = start;
        Cursor in = sections.at(Sections.INFO, start);
        Cursor.Extent extent = in.extent();
        this.end = extent.end();
        int version = (int) in.unsigned(2);
        if (version < 2 || version > 5) throw new CorruptDwarf("a unit has the unknown version " + version);
        long abbreviationOffset;
        if (version == 5) {
            int kind = in.u8();
            this.layout = new Form.Layout(version, in.u8(), extent.offsetSize());
            abbreviationOffset = in.unsigned(extent.offsetSize());
            if (kind == UT_SKELETON || kind == UT_SPLIT_COMPILE) in.skip(Long.BYTES);
            if (kind == UT_TYPE || kind == UT_SPLIT_TYPE) in.skip(Long.BYTES + (long) extent.offsetSize());
        } else {
            abbreviationOffset = in.unsigned(extent.offsetSize());
            this.layout = new Form.Layout(version, in.u8(), extent.offsetSize());
        }
        if (layout.addressSize() != Long.BYTES) throw new CorruptDwarf("a unit's addresses do not have 64 bits");
        this.abbreviations = Abbreviation.readTable(sections.at(Sections.ABBREV, abbreviationOffset));
        this.firstEntry = in.position();
        this.root = entryAt(firstEntry);
    }

    Entry root() {
        return root;
    }

    Form.Layout layout() {
        return layout;
    }

    int end() {
        return end;
    }

    Cursor entries() {
        return sections.at(Sections.INFO, firstEntry);
    }

    /** Reads the code that starts an entry. Null stands for the end of a list of children. */
    @Nullable
    Abbreviation abbreviation(Cursor in) {
        long code = in.uleb();
        Abbreviation abbreviation = abbreviations.get(code);
        if (abbreviation == null && code != 0) throw new CorruptDwarf("an entry has an unknown abbreviation");
        return abbreviation;
    }

    Entry entryAt(long offset) {
        Cursor in = sections.at(Sections.INFO, offset);
        Abbreviation abbreviation = abbreviation(in);
        if (abbreviation == null) throw new CorruptDwarf("a reference leads to no entry");
        return new Entry(in, abbreviation, layout);
    }

    /** A string attribute, or "" if it is missing. */
    String string(Entry entry, Attribute attribute) {
        Entry.Value value = entry.get(attribute);
        if (value == null) return "";
        if (value.form().meaning() == Form.Meaning.STRING_INDEX) {
            long offset =
                    indexed(Sections.STR_OFFSETS, Attribute.STR_OFFSETS_BASE, value.stored(), layout.offsetSize());
            return sections.at(Sections.STR, offset).string();
        }
        String string = value.form().string(value.stored(), sections, Sections.INFO);
        return string == null ? "" : string;
    }

    /** The offset in the section of the entry that an attribute refers to, or -1. */
    long reference(Entry entry, Attribute attribute) {
        Entry.Value value = entry.get(attribute);
        if (value == null) return -1;
        return switch (value.form().meaning()) {
            case UNIT_REFERENCE -> start + value.stored();
            case SECTION_REFERENCE -> value.stored();
            default -> -1;
        };
    }

    /** The code that an entry covers. */
    List<Range> ranges(Entry entry) {
        List<Range> ranges = new ArrayList<>();
        Entry.Value low = entry.get(Attribute.LOW_PC);
        Entry.Value high = entry.get(Attribute.HIGH_PC);
        Entry.Value list = entry.get(Attribute.RANGES);
        if (low != null && high != null) {
            boolean isLength = high.form().meaning() == Form.Meaning.NUMBER;
            add(ranges, address(low), isLength ? address(low) + high.stored() : address(high));
        } else if (list != null && layout.version() < 5) {
            readPairs(sections.at(Sections.RANGES, list.stored()), ranges);
        } else if (list != null) {
            readList(sections.at(Sections.RNGLISTS, listOffset(list)), ranges);
        }
        return ranges;
    }

    private long listOffset(Entry.Value list) {
        if (list.form().meaning() != Form.Meaning.RANGES_INDEX) return list.stored();
        return root.number(Attribute.RNGLISTS_BASE)
                + indexed(Sections.RNGLISTS, Attribute.RNGLISTS_BASE, list.stored(), layout.offsetSize());
    }

    private void readPairs(Cursor in, List<Range> ranges) {
        long base = baseAddress();
        while (true) {
            long first = in.unsigned(Long.BYTES);
            long second = in.unsigned(Long.BYTES);
            if (first == 0 && second == 0) return;
            if (first == -1) base = second;
            else add(ranges, base + first, base + second);
        }
    }

    private void readList(Cursor in, List<Range> ranges) {
        long base = baseAddress();
        for (int kind = in.u8(); kind != RLE_END_OF_LIST; kind = in.u8()) {
            switch (kind) {
                case RLE_BASE_ADDRESSX -> base = indexedAddress(in.uleb());
                case RLE_BASE_ADDRESS -> base = in.unsigned(Long.BYTES);
                case RLE_OFFSET_PAIR -> add(ranges, base + in.uleb(), base + in.uleb());
                case RLE_STARTX_ENDX -> add(ranges, indexedAddress(in.uleb()), indexedAddress(in.uleb()));
                case RLE_START_END -> add(ranges, in.unsigned(Long.BYTES), in.unsigned(Long.BYTES));
                case RLE_STARTX_LENGTH, RLE_START_LENGTH -> {
                    long first = kind == RLE_START_LENGTH ? in.unsigned(Long.BYTES) : indexedAddress(in.uleb());
                    add(ranges, first, first + in.uleb());
                }
                default -> throw new CorruptDwarf("a range list has an unknown kind of entry");
            }
        }
    }

    private void add(List<Range> ranges, long from, long to) {
        if (sections.isCode(from)) ranges.add(new Range(from, to));
    }

    private long baseAddress() {
        Entry.Value low = root.get(Attribute.LOW_PC);
        return low == null ? 0 : address(low);
    }

    private long address(Entry.Value value) {
        return value.form().meaning() == Form.Meaning.ADDRESS_INDEX ? indexedAddress(value.stored()) : value.stored();
    }

    private long indexedAddress(long index) {
        return indexed(Sections.ADDR, Attribute.ADDR_BASE, index, Long.BYTES);
    }

    private long indexed(String section, Attribute base, long index, int size) {
        return sections.at(section, root.number(base) + index * size).unsigned(size);
    }
}
