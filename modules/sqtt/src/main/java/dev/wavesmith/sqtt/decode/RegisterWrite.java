package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Layout;
import dev.wavesmith.sqtt.token.TokenType;
import org.jspecify.annotations.Nullable;

/**
 * A register token, in the same terms for every family.
 *
 * @param queue the micro engine and pipe, as {@link #queue(int, int)} numbers them
 */
public record RegisterWrite(int queue, int register, boolean compute, int data) {
    public static final int QUEUES = 8;
    /** The registers through which the capture tool writes its own records. */
    public static final int USERDATA2 = 0xC342;

    public static final int USERDATA3 = 0xC343;

    /** Reads a token, or returns null if it is no write to a register. */
    static @Nullable RegisterWrite of(Family family, Layout layout, long word) {
        if (!layout.has(Field.REGISTER)) return null;
        if (layout.has(Field.WRITE) && !layout.bits(Field.WRITE).isSet(word)) return null;
        // gfx9 counts micro engines from 1 here, and from 0 in a wave start.
        int me = layout.bits(Field.ME).of(word) + (family == Family.GFX9 ? 1 : 0);
        boolean compute =
                layout.type() != TokenType.REG || layout.bits(Field.COMPUTE).isSet(word);
        return new RegisterWrite(
                queue(me, layout.bits(Field.PIPE).of(word)),
                layout.bits(Field.REGISTER).of(word),
                compute,
                layout.bits(Field.DATA).of(word));
    }

    static int queue(int me, int pipe) {
        return (me & 1) * 4 + pipe;
    }

    int me() {
        return queue / 4;
    }

    int pipe() {
        return queue % 4;
    }
}
