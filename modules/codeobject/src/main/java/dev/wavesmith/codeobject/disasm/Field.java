package dev.wavesmith.codeobject.disasm;

/** A range of bits within one word of an instruction. Bits are numbered across the words, as in the ISA manuals. */
record Field(int low, int width) {
    static final Field SSRC0 = new Field(0, 8);
    static final Field SSRC1 = new Field(8, 8);
    static final Field SOP1_OP = new Field(8, 8);
    static final Field SOP2_OP = new Field(23, 7);
    static final Field SOPK_OP = new Field(23, 5);
    static final Field SOPP_OP = new Field(16, 7);
    static final Field SRC0 = new Field(0, 9);
    static final Field VOP1_VDST = new Field(17, 8);
    static final Field VOP2_OP = new Field(25, 6);
    static final Field VOP3_SRC0 = new Field(32, 9);
    static final Field VOP3_SRC1 = new Field(41, 9);
    static final Field VOP3_SRC2 = new Field(50, 9);
    /** The family's mark and the opcode together. */
    static final Field VOP3P_HEAD = new Field(16, 16);

    int of(int[] words) {
        return (words[low / Integer.SIZE] >>> shift()) & mask();
    }

    void set(int[] words, int value) {
        int word = low / Integer.SIZE;
        words[word] = (words[word] & ~(mask() << shift())) | ((value & mask()) << shift());
    }

    private int shift() {
        return low % Integer.SIZE;
    }

    private int mask() {
        return (1 << width) - 1;
    }
}
