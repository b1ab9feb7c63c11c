package dev.wavesmith.asm.lift;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.lift.References.Reference;
import dev.wavesmith.codeobject.disasm.Disassembler;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.disasm.MachineInstruction.Reading;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Disassembles the code that a kernel's text gives as {@code .long} words. A stretch of words and labels has known
 * addresses, so the branches within it get labels; one that leaves it keeps its number, and cannot be followed.
 */
public final class RawWords {
    private static final Set<String> DIRECTIVES = Set.of(".long", ".int", ".4byte");
    private static final Pattern NUMBER = Pattern.compile("0[xX]\\p{XDigit}{1,8}|[1-9]\\d{0,9}|0");

    private final Kernel kernel;
    private final List<Statement> decoded = new ArrayList<>();

    // The stretch that is being gathered: its words, the statement that gives each, and its labels by address.
    private final List<Integer> words = new ArrayList<>();
    private final List<Instruction> sources = new ArrayList<>();
    private final NavigableMap<Long, List<Label>> labels = new TreeMap<>();

    private RawWords(Kernel kernel) {
        this.kernel = kernel;
    }

    /**
     * The kernel to analyse, in which each instruction has the line of its first word. It is not for printing, as the
     * text may assemble to other bits. Words that nothing leads to are taken for data and left alone.
     */
    public static Kernel decode(Kernel kernel) {
        ControlFlow flow = kernel.flow();
        Map<Statement, List<Integer>> code = new HashMap<>();
        for (int block : flow.graph().reversePostOrder()) {
            if (!flow.hasOpaque(block)) continue;
            for (int at = flow.start(block); at < flow.end(block); at++) {
                List<Integer> values = values(flow.code()[at]);
                if (!values.isEmpty()) code.put(flow.code()[at], values);
            }
        }
        if (code.isEmpty()) return kernel;
        RawWords decoder = new RawWords(kernel);
        for (Statement statement : kernel.statements()) decoder.add(statement, code.getOrDefault(statement, List.of()));
        decoder.endStretch();
        return kernel.with(decoder.decoded);
    }

    /** Empty unless it is a list of plain numbers. */
    private static List<Integer> values(Instruction data) {
        if (!data.isOpaque() || data.operands().isEmpty() || !DIRECTIVES.contains(data.mnemonic())) return List.of();
        List<Integer> values = new ArrayList<>();
        for (String item : data.operands().getFirst().toString().split(",", -1)) {
            if (!NUMBER.matcher(item.strip()).matches()) return List.of();
            values.add(Long.decode(item.strip()).intValue());
        }
        return values;
    }

    private void add(Statement statement, List<Integer> values) {
        if (statement instanceof Instruction data && !values.isEmpty()) {
            words.addAll(values);
            while (sources.size() < words.size()) sources.add(data);
        } else if (statement instanceof Label label && !words.isEmpty()) {
            labelsAt(end()).add(label);
        } else {
            endStretch();
            decoded.add(statement);
        }
    }

    private void endStretch() {
        if (words.isEmpty()) return;
        Run run = new Run(Disassembler.of(kernel.target(), kernel.waveSize()), words, labels.keySet());
        Iterator<Statement> read = Assembly.parse(kernel.name(), text(run), kernel.target())
                .statements()
                .iterator();
        for (MachineInstruction instruction : run.instructions()) {
            decoded.addAll(labels.getOrDefault(instruction.address(), List.of()));
            decoded.add(
                    ((Instruction) read.next()).replacing(sources.get((int) instruction.address() / Integer.BYTES)));
        }
        decoded.addAll(labelsAt(end()));
        words.clear();
        sources.clear();
        labels.clear();
    }

    /** A line for each instruction. */
    private String text(Run run) {
        NavigableMap<Long, Reference> references = new TreeMap<>();
        for (MachineInstruction instruction : run.instructions()) {
            long target = instruction.branchTarget().orElse(-1);
            if (target == end() || run.hasInstructionAt(target))
                References.addBranch(instruction, this::label, references);
        }
        for (PcRelative sum : PcRelative.findAll(run)) {
            if (run.hasInstructionAt(sum.target())) References.addDistance(sum, this::label, references);
        }
        StringBuilder text = new StringBuilder();
        for (MachineInstruction instruction : run.instructions()) {
            Map.Entry<Long, Reference> reference = references.ceilingEntry(instruction.address());
            if (reference == null || reference.getKey() >= instruction.next() || instruction.reading() == Reading.RAW)
                text.append(instruction.text());
            else text.append(Spelling.withReference(run, instruction, reference.getKey(), reference.getValue()));
            text.append('\n');
        }
        return text.toString();
    }

    /** The stretch's place among the statements keeps its names apart from those of others. */
    private String label(long address) {
        String name = ".Lwords_" + decoded.size() + "_" + Long.toHexString(address);
        List<Label> here = labelsAt(address);
        if (here.isEmpty() || !here.getLast().name().equals(name)) here.add(Label.of(name));
        return name;
    }

    private List<Label> labelsAt(long address) {
        return labels.computeIfAbsent(address, _ -> new ArrayList<>());
    }

    private long end() {
        return (long) words.size() * Integer.BYTES;
    }
}
