package dev.wavesmith.opt.schedule;

import dev.wavesmith.check.equivalence.Lanes;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.flow.ValueBits;
import dev.wavesmith.opt.pass.Instructions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tells LDS accesses apart: by the author's tokens, or by their offsets from one address. Disjoint offsets keep a lane
 * off its own data, but not off its neighbour's, so they count only where {@link ValueBits} shows that no two lanes can
 * meet, or where the author promises so.
 */
final class LdsAliases {
    private final Kernel kernel;
    private final Instruction[] code;
    private final Lanes lanes;

    /** By instruction; worked out for the whole kernel when two accesses are first compared. */
    private @Nullable Place @Nullable [] places;

    private @Nullable ValueBits bits;

    /**
     * The bytes of one lane.
     *
     * @param base the address register and the place of its last write, which together stand for its value in a block
     */
    private record Place(long base, LdsShape shape) {}

    LdsAliases(Kernel kernel, Lanes lanes) {
        this.kernel = kernel;
        this.code = kernel.flow().code();
        this.lanes = lanes;
    }

    /** False if it may alias every access. */
    boolean mayBeApart(int at) {
        return code[at].tokens().length > 0 || code[at].is(Kind.LDS);
    }

    /** For two accesses of one block. */
    boolean areApart(int earlier, int later) {
        if (Instructions.haveDisjointTokens(code[earlier], code[later])) return true;
        if (places == null) places = places();
        Place one = places[earlier];
        Place other = places[later];
        if (one == null || other == null || one.base() != other.base() || !areApart(one.shape(), other.shape(), 0))
            return false;
        if (lanes == Lanes.INDEPENDENT) return true;
        if (bits == null) bits = new ValueBits(kernel);
        return areApart(one.shape(), other.shape(), Integer.toUnsignedLong(bits.ofAddress(later)));
    }

    /** For addresses that have no bit outside {@code mask}: they differ by a multiple of its lowest bit, up to itself. */
    private static boolean areApart(LdsShape one, LdsShape other, long mask) {
        long stride = Long.lowestOneBit(mask);
        for (long first : one.offsets()) {
            for (long second : other.offsets()) {
                long gap = second - first;
                if (gap >= mask + one.size() || -gap >= mask + other.size()) continue;
                long within = gap & (stride - 1);
                if (stride == 0 || within < one.size() || within + other.size() > stride) return false;
            }
        }
        return true;
    }

    private @Nullable Place[] places() {
        @Nullable Place[] all = new Place[code.length];
        int[] writtenAt = new int[Registers.COUNT];
        for (int at = 0; at < code.length; at++) {
            LdsShape shape = code[at].is(Kind.LDS) ? LdsShape.of(code[at]) : null;
            if (shape != null) {
                int address = Access.first(code[at].reads()[0]);
                // Under another EXEC, other lanes' addresses count.
                int since = Math.max(
                        writtenAt[address], Math.max(writtenAt[Registers.EXEC_LO], writtenAt[Registers.EXEC_HI]));
                all[at] = new Place((long) since * Registers.COUNT + address, shape);
            }
            for (int write : code[at].writes()) Arrays.fill(writtenAt, Access.first(write), Access.end(write), at + 1);
        }
        return all;
    }
}
