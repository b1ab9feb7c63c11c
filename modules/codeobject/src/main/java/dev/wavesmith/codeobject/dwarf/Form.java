package dev.wavesmith.codeobject.dwarf;

import org.jspecify.annotations.Nullable;

/** How an attribute's value is stored, and what the stored number means. */
enum Form {
    ADDR(0x01, Storage.ADDRESS, Meaning.ADDRESS),
    BLOCK2(0x03, Storage.BLOCK2, Meaning.OTHER),
    BLOCK4(0x04, Storage.BLOCK4, Meaning.OTHER),
    DATA2(0x05, Storage.U2, Meaning.NUMBER),
    DATA4(0x06, Storage.U4, Meaning.NUMBER),
    DATA8(0x07, Storage.U8, Meaning.NUMBER),
    STRING(0x08, Storage.STRING, Meaning.STRING_IN_PLACE),
    BLOCK(0x09, Storage.BLOCK, Meaning.OTHER),
    BLOCK1(0x0a, Storage.BLOCK1, Meaning.OTHER),
    DATA1(0x0b, Storage.U1, Meaning.NUMBER),
    FLAG(0x0c, Storage.U1, Meaning.NUMBER),
    SDATA(0x0d, Storage.SLEB, Meaning.NUMBER),
    STRP(0x0e, Storage.OFFSET, Meaning.STRING_OFFSET),
    UDATA(0x0f, Storage.ULEB, Meaning.NUMBER),
    REF_ADDR(0x10, Storage.REFERENCE, Meaning.SECTION_REFERENCE),
    REF1(0x11, Storage.U1, Meaning.UNIT_REFERENCE),
    REF2(0x12, Storage.U2, Meaning.UNIT_REFERENCE),
    REF4(0x13, Storage.U4, Meaning.UNIT_REFERENCE),
    REF8(0x14, Storage.U8, Meaning.UNIT_REFERENCE),
    REF_UDATA(0x15, Storage.ULEB, Meaning.UNIT_REFERENCE),
    INDIRECT(0x16, Storage.NONE, Meaning.OTHER),
    SEC_OFFSET(0x17, Storage.OFFSET, Meaning.NUMBER),
    EXPRLOC(0x18, Storage.BLOCK, Meaning.OTHER),
    FLAG_PRESENT(0x19, Storage.NONE, Meaning.OTHER),
    STRX(0x1a, Storage.ULEB, Meaning.STRING_INDEX),
    ADDRX(0x1b, Storage.ULEB, Meaning.ADDRESS_INDEX),
    REF_SUP4(0x1c, Storage.U4, Meaning.OTHER),
    STRP_SUP(0x1d, Storage.OFFSET, Meaning.OTHER),
    DATA16(0x1e, Storage.U16, Meaning.OTHER),
    LINE_STRP(0x1f, Storage.OFFSET, Meaning.LINE_STRING_OFFSET),
    REF_SIG8(0x20, Storage.U8, Meaning.OTHER),
    IMPLICIT_CONST(0x21, Storage.NONE, Meaning.NUMBER),
    LOCLISTX(0x22, Storage.ULEB, Meaning.OTHER),
    RNGLISTX(0x23, Storage.ULEB, Meaning.RANGES_INDEX),
    REF_SUP8(0x24, Storage.U8, Meaning.OTHER),
    STRX1(0x25, Storage.U1, Meaning.STRING_INDEX),
    STRX2(0x26, Storage.U2, Meaning.STRING_INDEX),
    STRX3(0x27, Storage.U3, Meaning.STRING_INDEX),
    STRX4(0x28, Storage.U4, Meaning.STRING_INDEX),
    ADDRX1(0x29, Storage.U1, Meaning.ADDRESS_INDEX),
    ADDRX2(0x2a, Storage.U2, Meaning.ADDRESS_INDEX),
    ADDRX3(0x2b, Storage.U3, Meaning.ADDRESS_INDEX),
    ADDRX4(0x2c, Storage.U4, Meaning.ADDRESS_INDEX),
    GNU_ADDR_INDEX(0x1f01, Storage.ULEB, Meaning.ADDRESS_INDEX),
    GNU_STR_INDEX(0x1f02, Storage.ULEB, Meaning.STRING_INDEX),
    GNU_REF_ALT(0x1f20, Storage.OFFSET, Meaning.OTHER),
    GNU_STRP_ALT(0x1f21, Storage.OFFSET, Meaning.OTHER);

    private enum Storage {
        NONE,
        U1,
        U2,
        U3,
        U4,
        U8,
        U16,
        ULEB,
        SLEB,
        ADDRESS,
        OFFSET,
        REFERENCE,
        STRING,
        BLOCK,
        BLOCK1,
        BLOCK2,
        BLOCK4
    }

    enum Meaning {
        NUMBER,
        ADDRESS,
        ADDRESS_INDEX,
        STRING_IN_PLACE,
        STRING_OFFSET,
        LINE_STRING_OFFSET,
        STRING_INDEX,
        UNIT_REFERENCE,
        SECTION_REFERENCE,
        RANGES_INDEX,
        OTHER
    }

    /** What the sizes of a unit's values depend on. */
    record Layout(int version, int addressSize, int offsetSize) {}

    private static final Form[] ALL = values();

    private final int code;
    private final Storage storage;
    private final Meaning meaning;

    Form(int code, Storage storage, Meaning meaning) {
        this.code = code;
        this.storage = storage;
        this.meaning = meaning;
    }

    static Form of(long code) {
        for (Form form : ALL) {
            if (form.code == code) return form;
        }
        throw new CorruptDwarf("an attribute has the unknown form 0x" + Long.toHexString(code));
    }

    Meaning meaning() {
        return meaning;
    }

    /** Moves past a value. The result is its number, or its position if it is a string or a block. */
    long read(Cursor in, Layout layout) {
        int start = in.position();
        return switch (storage) {
            case NONE -> 0;
            case U1 -> in.u8();
            case U2 -> in.unsigned(2);
            case U3 -> in.unsigned(3);
            case U4 -> in.unsigned(4);
            case U8 -> in.unsigned(8);
            case U16 -> skip(in, 16);
            case ULEB -> in.uleb();
            case SLEB -> in.sleb();
            case ADDRESS -> in.unsigned(layout.addressSize);
            case OFFSET -> in.unsigned(layout.offsetSize);
            case REFERENCE -> in.unsigned(layout.version == 2 ? layout.addressSize : layout.offsetSize);
            case BLOCK -> skip(in, in.uleb());
            case BLOCK1 -> skip(in, in.u8());
            case BLOCK2 -> skip(in, in.unsigned(2));
            case BLOCK4 -> skip(in, in.unsigned(4));
            case STRING -> {
                in.skipString();
                yield start;
            }
        };
    }

    /** The string that {@link #read} gave {@code value} for in section {@code home}, unless it takes an index. */
    @Nullable
    String string(long value, Sections sections, String home) {
        return switch (meaning) {
            case STRING_IN_PLACE -> sections.at(home, value).string();
            case STRING_OFFSET -> sections.at(Sections.STR, value).string();
            case LINE_STRING_OFFSET -> sections.at(Sections.LINE_STR, value).string();
            default -> null;
        };
    }

    private static long skip(Cursor in, long count) {
        int start = in.position();
        in.skip(count);
        return start;
    }
}
