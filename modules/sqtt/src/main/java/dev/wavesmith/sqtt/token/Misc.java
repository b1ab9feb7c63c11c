package dev.wavesmith.sqtt.token;

/** What a MISC token can say: on gfx9 one thing by its kind, later any of several by its flags. */
public enum Misc {
    // The kind on gfx9, then the flag's bit on gfx10, on gfx11 and gfx12, and on MI400.
    TIME_RESET(1, -1, -1, -1),
    PACKET_LOSS(2, 0, -1, -1),
    SPM_SAMPLE(-1, -1, 0, 0),
    GC_RINSE(-1, 1, 1, 1),
    SAVE_CONTEXT(6, 3, 3, 2),
    TRACE_STALL_BEGIN(4, 4, 4, 3),
    TRACE_STALL_END(5, 5, 5, 4),
    DIDT_STALL_BEGIN(-1, 6, 6, 5),
    DIDT_STALL_END(-1, 7, 7, 6);

    private final int gfx9;
    private final int gfx10;
    private final int gfx11;
    private final int mi400;

    Misc(int gfx9, int gfx10, int gfx11, int mi400) {
        this.gfx9 = gfx9;
        this.gfx10 = gfx10;
        this.gfx11 = gfx11;
        this.mi400 = mi400;
    }

    /** The field of a MISC token that says what happened. */
    public static Field field(Family family) {
        return family == Family.GFX9 ? Field.KIND : Field.FLAGS;
    }

    /** The value of {@link #field} that says this alone, or 0 if the family cannot say it. */
    public int value(Family family) {
        int code = switch (family) {
            case GFX9 -> gfx9;
            case GFX10 -> gfx10;
            case GFX11, GFX12 -> gfx11;
            case MI400 -> mi400;
        };
        if (code < 0) return 0;
        return family == Family.GFX9 ? code : 1 << code;
    }

    public boolean isIn(TokenFormat format, long word) {
        Family family = format.family();
        int said = format.bits(TokenType.MISC, field(family)).of(word);
        return family == Family.GFX9 ? said != 0 && said == value(family) : (said & value(family)) != 0;
    }
}
