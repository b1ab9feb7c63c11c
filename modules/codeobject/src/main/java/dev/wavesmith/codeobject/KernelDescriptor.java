package dev.wavesmith.codeobject;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.isa.Target;
import java.nio.ByteBuffer;
import java.util.OptionalInt;

/** The 64 bytes that tell the hardware what a kernel's waves need and how they start. */
public final class KernelDescriptor {
    public static final int SIZE = 64;
    /** Where the distance from the descriptor to the kernel's code stands, as 64 bits. */
    public static final int ENTRY_OFFSET = 16;

    private static final int RSRC3 = 11;
    private static final int RSRC1 = 12;
    private static final int VGPR_BLOCKS = 0x3f;
    private static final int SGPR_BLOCKS = 0x3c0;
    private static final int ACCUM_OFFSET = 0x3f;
    private static final int SGPR_BLOCK = 8;
    private static final int ACCUM_BLOCK = 4;

    private final Target target;
    private final long address;
    private final int[] words = new int[SIZE / Integer.BYTES];

    KernelDescriptor(Target target, long address, ByteBuffer bytes) {
        this.target = target;
        this.address = address;
        for (int i = 0; i < words.length; i++) words[i] = bytes.getInt(i * Integer.BYTES);
    }

    public long address() {
        return address;
    }

    /** A field's value, which is 0 where the target has no such field. */
    public long get(DescriptorField field) {
        if (!field.existsOn(target)) return 0;
        return Integer.toUnsignedLong(words[field.word()] & field.mask(target.generation())) >>> field.low();
    }

    public int waveSize() {
        return get(DescriptorField.WAVEFRONT_SIZE32) == 1 || !target.supportsWaveSize(64) ? 32 : 64;
    }

    /** The VGPRs asked for, rounded up to the descriptor's blocks. Where AGPRs share the file, they are included. */
    public int vgprs() {
        int block = target.generation() == Generation.GFX1250 ? 16 : hasUnifiedRegisters() || waveSize() == 32 ? 8 : 4;
        return ((words[RSRC1] & VGPR_BLOCKS) + 1) * block;
    }

    /** The SGPRs asked for, VCC and the like included and rounded up. From gfx10 on a wave always has all of them. */
    public OptionalInt sgprs() {
        if (target.generation() != Generation.GFX9) return OptionalInt.empty();
        int blocks = (words[RSRC1] & SGPR_BLOCKS) >>> Integer.numberOfTrailingZeros(SGPR_BLOCKS);
        return OptionalInt.of((blocks + 1) * SGPR_BLOCK);
    }

    /** Where the AGPRs start, if they share the VGPR file. */
    public OptionalInt accumOffset() {
        if (!hasUnifiedRegisters()) return OptionalInt.empty();
        return OptionalInt.of(((words[RSRC3] & ACCUM_OFFSET) + 1) * ACCUM_BLOCK);
    }

    /** True if a bit is set that neither a {@link DescriptorField} nor the methods above account for. */
    public boolean hasUnnamedBits() {
        int[] rest = words.clone();
        for (DescriptorField field : DescriptorField.values()) {
            if (field.existsOn(target)) rest[field.word()] &= ~field.mask(target.generation());
        }
        rest[RSRC1] &= ~(VGPR_BLOCKS | (sgprs().isPresent() ? SGPR_BLOCKS : 0));
        if (hasUnifiedRegisters()) rest[RSRC3] &= ~ACCUM_OFFSET;
        rest[ENTRY_OFFSET / Integer.BYTES] = 0;
        rest[ENTRY_OFFSET / Integer.BYTES + 1] = 0;
        for (int word : rest) {
            if (word != 0) return true;
        }
        return false;
    }

    public int[] words() {
        return words.clone();
    }

    private boolean hasUnifiedRegisters() {
        return target.resources().accumulators() == Resources.Accumulators.UNIFIED;
    }
}
