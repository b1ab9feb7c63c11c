package dev.wavesmith.asm.lift;

import dev.wavesmith.base.InputException;
import dev.wavesmith.codeobject.elf.Relocation;

/** The AMDGPU relocations: their numbers, their sizes in bytes, and how assembly asks for each. */
enum RelocationType {
    ABS32_LO(1, 4, "@abs32@lo"),
    ABS32_HI(2, 4, "@abs32@hi"),
    ABS64(3, 8, "@abs64"),
    REL32(4, 4, "@rel32"),
    REL64(5, 8, "@rel64"),
    ABS32(6, 4, ""),
    GOTPCREL(7, 8, "@gotpcrel"),
    GOTPCREL32_LO(8, 4, "@gotpcrel32@lo"),
    GOTPCREL32_HI(9, 4, "@gotpcrel32@hi"),
    REL32_LO(10, 4, "@rel32@lo"),
    REL32_HI(11, 4, "@rel32@hi"),
    RELATIVE64(13, 8, ""),
    /** The offset of a branch. */
    REL16(14, 2, "");

    private final int number;
    private final int size;
    private final String specifier;

    RelocationType(int number, int size, String specifier) {
        this.number = number;
        this.size = size;
        this.specifier = specifier;
    }

    static RelocationType of(Relocation relocation, String file) {
        for (RelocationType type : values()) {
            if (type.number == relocation.type()) return type;
        }
        throw new InputException(file + ": a relocation has the unknown type " + relocation.type());
    }

    int size() {
        return size;
    }

    String specifier() {
        return specifier;
    }
}
