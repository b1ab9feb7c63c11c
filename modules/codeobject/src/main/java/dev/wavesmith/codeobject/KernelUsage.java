package dev.wavesmith.codeobject;

import dev.wavesmith.isa.Resources;
import dev.wavesmith.isa.Target;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * What a kernel takes of a compute unit. The descriptor says what the hardware hands out, and the metadata what the
 * compiler used of it; where there is no metadata, the used counts are those handed out.
 *
 * @param vgprs those used, without the AGPRs
 * @param allocatedVgprs what a wave takes of the VGPR file, with any AGPRs that share it, before it is rounded up
 * @param ldsBytes for a work-group, without what a launch adds
 * @param scratchBytes for a lane
 * @param workgroupSize the size that the kernel requires, or else the largest that it allows
 * @param sharesProcessor on RDNA, whether a work-group may spread over both compute units of a work-group processor
 */
public record KernelUsage(
        String name,
        Target target,
        int waveSize,
        int vgprs,
        int agprs,
        int sgprs,
        int allocatedVgprs,
        long ldsBytes,
        long scratchBytes,
        boolean hasDynamicStack,
        OptionalInt vgprSpills,
        OptionalInt sgprSpills,
        int workgroupSize,
        boolean sharesProcessor) {
    public static final int LARGEST_WORKGROUP = 1024;

    /**
     * The part of a descriptor that says what a kernel takes.
     *
     * @param vgprs with any AGPRs that share their file
     * @param accumOffset where those start
     */
    public record Request(
            int waveSize,
            int vgprs,
            OptionalInt accumOffset,
            int sgprs,
            long ldsBytes,
            long scratchBytes,
            boolean hasDynamicStack,
            boolean sharesProcessor) {}

    public static KernelUsage of(CodeObject code, KernelSymbol kernel) {
        KernelDescriptor descriptor = kernel.descriptor();
        Request request = new Request(
                descriptor.waveSize(),
                descriptor.vgprs(),
                descriptor.accumOffset(),
                descriptor.sgprs().orElse(code.target().addressableSgprs()),
                descriptor.get(DescriptorField.GROUP_SEGMENT_FIXED_SIZE),
                descriptor.get(DescriptorField.PRIVATE_SEGMENT_FIXED_SIZE),
                descriptor.get(DescriptorField.USES_DYNAMIC_STACK) == 1,
                descriptor.get(DescriptorField.WORKGROUP_PROCESSOR_MODE) == 1);
        return of(kernel.name(), code.target(), request, code.metadata().kernel(kernel.name()));
    }

    /** From a descriptor's request and the kernel's entry in the {@link Metadata}, which may be empty. */
    public static KernelUsage of(String name, Target target, Request request, Map<?, ?> metadata) {
        int total = Math.min(number(metadata, ".vgpr_count").orElse(request.vgprs), request.vgprs);
        boolean unified = target.resources().accumulators() == Resources.Accumulators.UNIFIED;
        int agprs = number(metadata, ".agpr_count").orElse(Math.max(total - request.accumOffset.orElse(total), 0));
        return new KernelUsage(
                name,
                target,
                request.waveSize,
                // Hand-written metadata may count the VGPRs alone.
                unified && agprs < total ? total - agprs : total,
                agprs,
                number(metadata, ".sgpr_count").orElse(request.sgprs),
                request.vgprs,
                request.ldsBytes,
                request.scratchBytes,
                request.hasDynamicStack,
                number(metadata, ".vgpr_spill_count"),
                number(metadata, ".sgpr_spill_count"),
                workgroupSize(metadata),
                request.sharesProcessor);
    }

    /** The occupancy at {@link #workgroupSize}, if the launch adds no LDS. */
    public Occupancy occupancy() {
        return Occupancy.of(this, workgroupSize, ldsBytes);
    }

    private static int workgroupSize(Map<?, ?> metadata) {
        long size = number(metadata, ".max_flat_workgroup_size").orElse(LARGEST_WORKGROUP);
        if (metadata.get(".reqd_workgroup_size") instanceof List<?> sides && !sides.isEmpty()) {
            size = 1;
            for (Object side : sides) size *= side instanceof Long lanes ? lanes : 1;
        }
        return size < 1 || size > LARGEST_WORKGROUP ? LARGEST_WORKGROUP : (int) size;
    }

    private static OptionalInt number(Map<?, ?> metadata, String key) {
        return metadata.get(key) instanceof Long value
                ? OptionalInt.of(Math.clamp(value, 0, Integer.MAX_VALUE))
                : OptionalInt.empty();
    }
}
