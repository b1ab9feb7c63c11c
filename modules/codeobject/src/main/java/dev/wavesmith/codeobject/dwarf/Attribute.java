package dev.wavesmith.codeobject.dwarf;

import org.jspecify.annotations.Nullable;

/** The attributes that are read. All others are passed over. */
enum Attribute {
    NAME(0x03),
    STMT_LIST(0x10),
    LOW_PC(0x11),
    HIGH_PC(0x12),
    COMP_DIR(0x1b),
    ABSTRACT_ORIGIN(0x31),
    DECL_LINE(0x3b),
    SPECIFICATION(0x47),
    RANGES(0x55),
    CALL_COLUMN(0x57),
    CALL_FILE(0x58),
    CALL_LINE(0x59),
    LINKAGE_NAME(0x6e),
    STR_OFFSETS_BASE(0x72),
    ADDR_BASE(0x73),
    RNGLISTS_BASE(0x74),
    MIPS_LINKAGE_NAME(0x2007),
    GNU_DISCRIMINATOR(0x2136);

    private static final Attribute[] ALL = values();

    private final int code;

    Attribute(int code) {
        this.code = code;
    }

    static @Nullable Attribute of(long code) {
        for (Attribute attribute : ALL) {
            if (attribute.code == code) return attribute;
        }
        return null;
    }
}
