package dev.wavesmith.codeobject;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.isa.Target;
import java.util.Locale;

/**
 * The fields of a kernel descriptor that an {@code .amdhsa_} directive of the same name sets directly, as the AMDGPU
 * back end's user guide lays them out. The register counts are stored in blocks; {@link KernelDescriptor} has them.
 */
public enum DescriptorField {
    // byte offset of the 32-bit word, lowest bit, width, the targets that have the field
    GROUP_SEGMENT_FIXED_SIZE(0, 0, 32, On.ALL),
    PRIVATE_SEGMENT_FIXED_SIZE(4, 0, 32, On.ALL),
    KERNARG_SIZE(8, 0, 32, On.ALL),
    USER_SGPR_COUNT(52, 1, 5, On.ALL),
    USER_SGPR_PRIVATE_SEGMENT_BUFFER(56, 0, 1, On.SCRATCH_SET_BY_CODE),
    USER_SGPR_DISPATCH_PTR(56, 1, 1, On.ALL),
    USER_SGPR_QUEUE_PTR(56, 2, 1, On.ALL),
    USER_SGPR_KERNARG_SEGMENT_PTR(56, 3, 1, On.ALL),
    USER_SGPR_DISPATCH_ID(56, 4, 1, On.ALL),
    USER_SGPR_FLAT_SCRATCH_INIT(56, 5, 1, On.SCRATCH_SET_BY_CODE),
    USER_SGPR_KERNARG_PRELOAD_LENGTH(56, 16, 7, On.PRELOADING),
    USER_SGPR_KERNARG_PRELOAD_OFFSET(56, 23, 9, On.PRELOADING),
    USER_SGPR_PRIVATE_SEGMENT_SIZE(56, 6, 1, On.ALL),
    WAVEFRONT_SIZE32(56, 10, 1, On.GFX10_ON),
    USES_DYNAMIC_STACK(56, 11, 1, On.ALL),
    ENABLE_PRIVATE_SEGMENT(52, 0, 1, On.SCRATCH_SET_BY_HARDWARE),
    SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET(52, 0, 1, On.SCRATCH_SET_BY_CODE),
    SYSTEM_SGPR_WORKGROUP_ID_X(52, 7, 1, On.ALL),
    SYSTEM_SGPR_WORKGROUP_ID_Y(52, 8, 1, On.ALL),
    SYSTEM_SGPR_WORKGROUP_ID_Z(52, 9, 1, On.ALL),
    SYSTEM_SGPR_WORKGROUP_INFO(52, 10, 1, On.ALL),
    SYSTEM_VGPR_WORKITEM_ID(52, 11, 2, On.ALL),
    FLOAT_ROUND_MODE_32(48, 12, 2, On.ALL),
    FLOAT_ROUND_MODE_16_64(48, 14, 2, On.ALL),
    FLOAT_DENORM_MODE_32(48, 16, 2, On.ALL),
    FLOAT_DENORM_MODE_16_64(48, 18, 2, On.ALL),
    DX10_CLAMP(48, 21, 1, On.UP_TO_GFX11),
    IEEE_MODE(48, 23, 1, On.UP_TO_GFX11),
    FP16_OVERFLOW(48, 26, 1, On.ALL),
    TG_SPLIT(44, 16, 1, On.UNIFIED_REGISTERS),
    WORKGROUP_PROCESSOR_MODE(48, 29, 1, On.RDNA),
    MEMORY_ORDERED(48, 30, 1, On.GFX10_ON),
    FORWARD_PROGRESS(48, 31, 1, On.GFX10_ON),
    SHARED_VGPR_COUNT(44, 0, 4, On.GFX10_AND_GFX11),
    INST_PREF_SIZE(44, 4, 6, On.GFX11_ON),
    NAMED_BARRIER_COUNT(44, 14, 3, On.GFX1250),
    ROUND_ROBIN_SCHEDULING(48, 21, 1, On.GFX12_ON),
    EXCEPTION_FP_IEEE_INVALID_OP(52, 24, 1, On.ALL),
    EXCEPTION_FP_DENORM_SRC(52, 25, 1, On.ALL),
    EXCEPTION_FP_IEEE_DIV_ZERO(52, 26, 1, On.ALL),
    EXCEPTION_FP_IEEE_OVERFLOW(52, 27, 1, On.ALL),
    EXCEPTION_FP_IEEE_UNDERFLOW(52, 28, 1, On.ALL),
    EXCEPTION_FP_IEEE_INEXACT(52, 29, 1, On.ALL),
    EXCEPTION_INT_DIV_ZERO(52, 30, 1, On.ALL);

    private enum On {
        ALL,
        UP_TO_GFX11,
        GFX10_AND_GFX11,
        GFX10_ON,
        GFX11_ON,
        GFX12_ON,
        GFX1250,
        RDNA,
        UNIFIED_REGISTERS,
        PRELOADING,
        SCRATCH_SET_BY_CODE,
        SCRATCH_SET_BY_HARDWARE
    }

    private static final int GFX1250_USER_SGPR_COUNT_BITS = 6;
    private static final int GFX12_INST_PREF_SIZE_BITS = 8;

    private final int offset;
    private final int low;
    private final int width;
    private final On targets;

    DescriptorField(int offset, int low, int width, On targets) {
        this.offset = offset;
        this.low = low;
        this.width = width;
        this.targets = targets;
    }

    /** Such as {@code .amdhsa_kernarg_size}. */
    public String directive() {
        return ".amdhsa_" + name().toLowerCase(Locale.ROOT);
    }

    public boolean existsOn(Target target) {
        Generation generation = target.generation();
        boolean unified = target.resources().accumulators() == Resources.Accumulators.UNIFIED;
        boolean architectedScratch = generation.atLeast(Generation.GFX11) || (unified && target != Target.GFX90A);
        return switch (targets) {
            case ALL -> true;
            case UP_TO_GFX11 -> !generation.atLeast(Generation.GFX12);
            case GFX10_AND_GFX11 -> generation == Generation.GFX10 || generation == Generation.GFX11;
            case GFX10_ON -> generation.atLeast(Generation.GFX10);
            case GFX11_ON -> generation.atLeast(Generation.GFX11);
            case GFX12_ON -> generation.atLeast(Generation.GFX12);
            case GFX1250 -> generation == Generation.GFX1250;
            case RDNA -> generation != Generation.GFX9 && generation != Generation.GFX1250;
            case UNIFIED_REGISTERS -> unified;
            case PRELOADING -> unified || generation == Generation.GFX1250;
            case SCRATCH_SET_BY_CODE -> !architectedScratch;
            case SCRATCH_SET_BY_HARDWARE -> architectedScratch;
        };
    }

    int word() {
        return offset / Integer.BYTES;
    }

    int low() {
        return low;
    }

    /** The field's bits within its word. */
    int mask(Generation generation) {
        int bits = width;
        if (this == USER_SGPR_COUNT && generation == Generation.GFX1250) bits = GFX1250_USER_SGPR_COUNT_BITS;
        if (this == INST_PREF_SIZE && generation.atLeast(Generation.GFX12)) bits = GFX12_INST_PREF_SIZE_BITS;
        return (int) ((1L << bits) - 1) << low;
    }
}
