package dev.wavesmith.sqtt.token;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Writes a synthetic trace, token by token. It fills in the deltas, and the tokens that make time pass.
 *
 * {@snippet :
 * encoder.token(TokenType.VALU_INST).set(Field.SLOT, 7).at(1200);
 * }
 */
public final class TokenEncoder implements AutoCloseable {
    private final OutputStream out;
    private final TokenFormat format;
    private final byte[] buffer = new byte[1 << 16];
    private int size;
    private long pending;
    private int pendingBits;
    private long time;

    /** A token that is being put together. */
    public final class Token {
        private final Layout layout;
        private long word;

        private Token(Layout layout) {
            this.layout = layout;
        }

        public Token set(Field field, long value) {
            word |= layout.bits(field).holding(value);
            return this;
        }

        /** Writes the token at {@code when}, which is not before the last token's time. */
        public void at(long when) {
            Bits delta = layout.bits(Field.DELTA);
            int least = format.delta(layout, word);
            if (when < time + least || (when - time) % format.tick() != 0) {
                throw new IllegalArgumentException(layout.type() + " cannot go from time " + time + " to " + when);
            }
            passTime(when - least, delta.mask() * format.tick());
            set(Field.DELTA, (when - least - time) / format.tick()).write();
            time = when;
        }

        private void write() {
            int before = layout.bitsBeforeWord();
            writeBits(layout.prefix(), before);
            writeBits(before == 0 ? word | layout.prefix() : word, layout.length() - before);
            // What follows must not read as an extension byte.
            if (format.isExtensible(layout)) writeBits(0, Byte.SIZE);
        }
    }

    public TokenEncoder(Header header, OutputStream out) {
        this.out = out;
        this.format = header.family().format();
        writeBits(header.word(), Long.SIZE);
    }

    public TokenFormat format() {
        return format;
    }

    /** The time of the last token. */
    public long time() {
        return time;
    }

    public Token token(TokenType type) {
        Layout layout = format.layout(type);
        if (layout.type() != type) throw new IllegalArgumentException(format.family() + " has no " + type);
        return new Token(layout);
    }

    public void misc(long when, Misc what) {
        token(TokenType.MISC)
                .set(Misc.field(format.family()), what.value(format.family()))
                .at(when);
    }

    /** Says, in the family's way, that packets were lost before {@code when}. */
    public void packetLoss(long when) {
        if (format.family().atLeast(Family.GFX11))
            token(TokenType.TIMESTAMP).set(Field.LOST, 1).at(when);
        else misc(when, Misc.PACKET_LOSS);
    }

    /** Writes a sample of the realtime clock, from gfx10 on. */
    public void realtime(long when, long clock) {
        Token token = token(TokenType.TIMESTAMP).set(Field.STAMP, clock);
        if (format.family() == Family.GFX10) token.set(Field.KIND, Timestamps.GFX10_REALTIME);
        else token.set(Field.REALTIME, 1);
        token.at(when);
    }

    /** Makes time pass until {@code target} is at most {@code reach} cycles away. */
    private void passTime(long target, long reach) {
        boolean gfx9 = format.family() == Family.GFX9;
        Layout shortStep = format.layout(gfx9 ? TokenType.MISC : TokenType.TIME);
        long longest = format.delta(shortStep, -1);
        while (target - time > reach) {
            long gap = target - time;
            if (gfx9 || (gap >= shortStep.baseDelta() && gap <= 3 * longest)) {
                gap = Math.min(gap, longest);
                new Token(shortStep)
                        .set(Field.DELTA, (gap - shortStep.baseDelta()) / format.tick())
                        .write();
            } else {
                Token step = token(TokenType.TIMESTAMP);
                gap = Math.min(gap, step.layout.bits(Field.STAMP).mask());
                if (format.family() == Family.GFX10) step.set(Field.KIND, Timestamps.GFX10_STEP);
                step.set(Field.STAMP, gap).write();
            }
            time += gap;
        }
    }

    private void writeBits(long bits, int count) {
        for (int done = 0; done < count; done += 4) {
            pending |= (bits >>> done & 0xF) << pendingBits;
            pendingBits += 4;
            if (pendingBits < Byte.SIZE) continue;
            if (size == buffer.length) drain();
            buffer[size++] = (byte) pending;
            pending = 0;
            pendingBits = 0;
        }
    }

    private void drain() {
        try {
            out.write(buffer, 0, size);
            size = 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes what is left, and leaves the stream open. */
    @Override
    public void close() {
        writeBits(0, pendingBits);
        drain();
    }
}
