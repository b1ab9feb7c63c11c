package dev.wavesmith.asm.lift;

import dev.wavesmith.codeobject.DescriptorField;
import dev.wavesmith.codeobject.KernelDescriptor;
import dev.wavesmith.codeobject.KernelSymbol;
import dev.wavesmith.codeobject.disasm.Disassembler;
import dev.wavesmith.isa.Target;

/** Writes a kernel descriptor. */
final class Descriptors {
    /** What the assembler adds on gfx9 for VCC, the XNACK mask and the flat scratch address. */
    private static final int RESERVED_SGPRS = 6;

    private Descriptors() {}

    static void writeDirectives(Output out, Target target, KernelSymbol kernel) {
        KernelDescriptor descriptor = kernel.descriptor();
        out.statement(".amdhsa_kernel " + Labels.quoted(kernel.name()));
        for (DescriptorField field : DescriptorField.values()) {
            if (field.existsOn(target)) out.statement("\t" + field.directive() + " " + descriptor.get(field));
        }
        int sgprs = descriptor.sgprs().orElse(Integer.MAX_VALUE) - RESERVED_SGPRS;
        out.statement("\t.amdhsa_next_free_vgpr " + descriptor.vgprs());
        out.statement("\t.amdhsa_next_free_sgpr " + Math.min(sgprs, target.addressableSgprs()));
        descriptor.accumOffset().ifPresent(offset -> out.statement("\t.amdhsa_accum_offset " + offset));
        out.statement(".end_amdhsa_kernel");
    }

    /** For a descriptor with bits that no directive sets. */
    static void writeWords(Output out, KernelSymbol kernel, String entry) {
        int[] words = kernel.descriptor().words();
        int before = KernelDescriptor.ENTRY_OFFSET / Integer.BYTES;
        int after = before + Long.BYTES / Integer.BYTES;
        out.statement("; No directive sets some of these bits. `wavesmith lift --readable` leaves them out.");
        out.labelsAt(kernel.descriptor().address());
        out.statement(Disassembler.rawText(words, 0, before));
        out.statement(".quad " + entry + "@rel64+" + KernelDescriptor.ENTRY_OFFSET);
        out.statement(Disassembler.rawText(words, after, words.length - after));
    }
}
