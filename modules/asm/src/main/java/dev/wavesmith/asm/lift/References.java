package dev.wavesmith.asm.lift;

import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.elf.Relocation;
import dev.wavesmith.codeobject.elf.Section;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Finds the places in code and data that hold an address or a distance, and an expression of labels for each. */
final class References {
    /** What stands in a place of {@code size} bytes. A size of 2 is the offset of a branch. */
    record Reference(String expression, int size) {}

    private final CodeObject code;
    private final Labels labels;
    private final List<Section> sections;
    private final NavigableMap<Long, Run> runs;
    private final Map<Long, Relocation> relocations = new HashMap<>();
    private final NavigableMap<Long, Reference> byPlace = new TreeMap<>();

    References(CodeObject code, Labels labels, List<Section> sections, NavigableMap<Long, Run> runs) {
        this.code = code;
        this.labels = labels;
        this.sections = sections;
        this.runs = runs;
        for (Relocation relocation : code.elf().relocations()) {
            relocations.put(relocation.address(), relocation);
            byPlace.put(relocation.address(), of(relocation));
        }
        for (Run run : runs.values()) {
            for (MachineInstruction instruction : run.instructions()) addBranch(instruction);
            PcRelative.findAll(run).forEach(this::add);
        }
    }

    /** The first reference in a range of addresses. */
    Map.@Nullable Entry<Long, Reference> first(long from, long to) {
        Map.Entry<Long, Reference> entry = byPlace.ceilingEntry(from);
        return entry != null && entry.getKey() < to ? entry : null;
    }

    private Reference of(Relocation relocation) {
        RelocationType type = RelocationType.of(relocation, code.name());
        boolean inCode = code.codeSections().stream().anyMatch(section -> section.contains(relocation.address()));
        // In data, a name alone asks for its address.
        String specifier = type == RelocationType.ABS64 && !inCode ? "" : type.specifier();
        return new Reference(symbolic(relocation, specifier), type.size());
    }

    private String symbolic(Relocation relocation, String specifier) {
        if (!relocation.symbol().isEmpty()) {
            return Labels.quoted(relocation.symbol()) + specifier + Labels.plus(relocation.addend());
        }
        return labels.near(relocation.symbolAddress().orElse(0) + relocation.addend(), specifier);
    }

    private void addBranch(MachineInstruction instruction) {
        if (instruction.branchTarget().isEmpty() || first(instruction.address(), instruction.next()) != null) return;
        long target = instruction.branchTarget().getAsLong();
        if (isInstruction(target)) addBranch(instruction, labels::local, byPlace);
    }

    /** @param label names an address */
    static void addBranch(MachineInstruction instruction, LongFunction<String> label, Map<Long, Reference> byPlace) {
        long target = instruction.branchTarget().getAsLong();
        if (instruction.size() > Integer.BYTES) {
            // A long branch, whose distance is a literal.
            String distance = label.apply(target) + "-" + label.apply(instruction.next());
            byPlace.put(
                    instruction.address() + Integer.BYTES, new Reference(distance, instruction.size() - Integer.BYTES));
        } else if (!instruction.mnemonic().equals("s_add_pc_i64")) {
            byPlace.put(instruction.address(), new Reference(label.apply(target), Short.BYTES));
        }
    }

    private void add(PcRelative sum) {
        if (byPlace.containsKey(sum.parts().getFirst().place())) return;
        Optional<Section> home =
                sections.stream().filter(s -> s.contains(sum.target())).findFirst();
        Relocation slot = relocations.get(sum.target());
        if (home.isEmpty()) {
            // A slot of the global offset table, which the linker makes anew.
            if (slot != null) addLinked(sum, symbolic(slot, ""), true);
        } else if (home.get().contains(sum.base()) && isInstruction(sum.target()) && !isCallOf(sum)) {
            addDistance(sum, labels::local, byPlace);
        } else if (!home.get().isCode()) {
            addLinked(sum, labels.local(sum.target()), false);
        } else if (isCallOf(sum)) {
            addLinked(sum, labels.symbol(sum.target()).orElseThrow(), false);
        }
    }

    /** Whether the sum is the address of a function, built as a compiler does. */
    private boolean isCallOf(PcRelative sum) {
        return sum.isWhole()
                && runs.containsKey(sum.target())
                && labels.symbol(sum.target()).isPresent();
    }

    static void addDistance(PcRelative sum, LongFunction<String> label, Map<Long, Reference> byPlace) {
        String distance = label.apply(sum.target()) + "-" + label.apply(sum.base()) + Labels.plus(-sum.bias());
        for (PcRelative.Part part : sum.parts()) {
            String expression = switch (part.bits()) {
                case LOW -> "(" + distance + ")&4294967295";
                case HIGH -> "(" + distance + ")>>32";
                case SIGNED, ALL -> distance;
            };
            byPlace.put(part.place(), new Reference(expression, part.size()));
        }
    }

    private void addLinked(PcRelative sum, String name, boolean throughTable) {
        for (PcRelative.Part part : sum.parts()) {
            RelocationType type = switch (part.bits()) {
                case LOW, SIGNED -> throughTable ? RelocationType.GOTPCREL32_LO : RelocationType.REL32_LO;
                case HIGH -> throughTable ? RelocationType.GOTPCREL32_HI : RelocationType.REL32_HI;
                case ALL -> throughTable ? RelocationType.GOTPCREL : RelocationType.REL64;
            };
            // The linker counts from the literal, and the code from the instruction after s_getpc_b64.
            String expression = name + type.specifier() + Labels.plus(part.place() - sum.base() - sum.bias());
            byPlace.put(part.place(), new Reference(expression, part.size()));
        }
    }

    private boolean isInstruction(long address) {
        Map.Entry<Long, Run> run = runs.floorEntry(address);
        return run != null && run.getValue().hasInstructionAt(address);
    }
}
