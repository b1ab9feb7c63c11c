package dev.wavesmith.asm.lift;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.codeobject.DescriptorField;
import dev.wavesmith.codeobject.KernelUsage;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import java.util.BitSet;
import java.util.Map;
import java.util.OptionalInt;

/** What a kernel in assembly takes of a compute unit. Registers that its descriptor does not give are counted. */
public final class AssemblyUsage {
    private static final int ACCUM_BLOCK = 4;

    private final Map<String, Map<String, Object>> entries;

    public AssemblyUsage(Assembly assembly) {
        entries = KernelEntries.read(assembly.metadata());
    }

    public KernelUsage of(Kernel kernel) {
        Map<?, ?> metadata = entries.getOrDefault(kernel.name(), Map.of());
        Map<String, Long> descriptor = kernel.descriptor();
        BitSet used = usedRegisters(kernel);
        int vgprs = used.get(Registers.VGPR0, Registers.AGPR0).length();
        int agprs = used.get(Registers.AGPR0, Registers.SGPR0).length();
        int sgprs = used.get(Registers.SGPR0, Registers.VCC_LO).length();
        OptionalInt accumOffset = OptionalInt.empty();
        int total = Math.max(vgprs, agprs);
        if (kernel.target().resources().accumulators() == Resources.Accumulators.UNIFIED) {
            accumOffset =
                    OptionalInt.of(count(descriptor, "accum_offset", Math.ceilDiv(vgprs, ACCUM_BLOCK) * ACCUM_BLOCK));
            if (agprs > 0) total = accumOffset.getAsInt() + agprs;
        }
        boolean hasProcessors = DescriptorField.WORKGROUP_PROCESSOR_MODE.existsOn(kernel.target());
        KernelUsage.Request request = new KernelUsage.Request(
                kernel.waveSize(),
                count(descriptor, "next_free_vgpr", total),
                accumOffset,
                count(descriptor, "next_free_sgpr", sgprs),
                descriptor.getOrDefault("group_segment_fixed_size", 0L),
                descriptor.getOrDefault("private_segment_fixed_size", 0L),
                count(descriptor, "uses_dynamic_stack", 0) != 0,
                hasProcessors && count(descriptor, "workgroup_processor_mode", 1) != 0);
        return KernelUsage.of(kernel.name(), kernel.target(), request, metadata);
    }

    private static int count(Map<String, Long> descriptor, String field, int otherwise) {
        return Math.clamp(descriptor.getOrDefault(field, (long) otherwise), 0, Integer.MAX_VALUE);
    }

    private static BitSet usedRegisters(Kernel kernel) {
        BitSet used = new BitSet();
        for (Instruction instruction : kernel.flow().code()) {
            for (int access : instruction.reads()) used.set(Access.first(access), Access.end(access));
            for (int access : instruction.writes()) used.set(Access.first(access), Access.end(access));
        }
        return used;
    }
}
