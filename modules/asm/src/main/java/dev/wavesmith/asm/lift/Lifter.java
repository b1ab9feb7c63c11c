package dev.wavesmith.asm.lift;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.DescriptorField;
import dev.wavesmith.codeobject.FunctionSymbol;
import dev.wavesmith.codeobject.KernelDescriptor;
import dev.wavesmith.codeobject.KernelSymbol;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.disasm.Reassembler;
import dev.wavesmith.codeobject.elf.Section;
import dev.wavesmith.isa.Generation;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Writes a code object as assembly. */
public final class Lifter {
    /** The linker makes these anew, or they describe code at its old addresses. */
    private static final Set<String> LEFT_OUT = Set.of(".got", ".relro_padding", ".eh_frame", ".eh_frame_hdr");

    private static final int KERNEL_ALIGNMENT = 256;
    private static final int S_NOP = 0xbf800000;
    private static final int S_CODE_END = 0xbf9f0000;
    private static final Set<Integer> PADDING = Set.of(S_NOP, S_CODE_END);
    private static final String ALIGN_KERNEL = ".p2align 8";

    private final CodeObject code;
    private final Fidelity fidelity;
    private final Predicate<KernelSymbol> wanted;
    private final List<Section> sections;
    private final Labels labels;
    /** The functions of each code section, by address, and the code of those that are lifted. */
    private final NavigableMap<Long, FunctionSymbol> functions = new TreeMap<>();

    private final NavigableMap<Long, Run> runs = new TreeMap<>();
    private final NavigableMap<Long, KernelSymbol> kernelsByDescriptor = new TreeMap<>();
    private final Output out;
    private final Spelling spelling;

    private Lifter(CodeObject code, Fidelity fidelity, Predicate<KernelSymbol> wanted, TextBuffer text) {
        this.code = code;
        this.fidelity = fidelity;
        this.wanted = wanted;
        this.sections = code.elf().sections().stream()
                .filter(section -> section.holdsProgram() && section.size() > 0 && !LEFT_OUT.contains(section.name()))
                .toList();
        this.labels = new Labels(code.elf().symbols(), new HashSet<>(sections));
        for (KernelSymbol kernel : code.kernels())
            kernelsByDescriptor.put(kernel.descriptor().address(), kernel);
        for (FunctionSymbol function : code.functions()) functions.put(function.address(), function);
        sections.stream().filter(Section::isCode).forEach(this::decode);
        References references = new References(code, labels, sections, runs);
        this.out = new Output(text, labels, references);
        this.spelling = new Spelling(references, fidelity == Fidelity.BYTES ? reassembler() : null);
    }

    /**
     * Lifts a code object.
     *
     * @param wanted which kernels to keep; device functions and data are always kept
     */
    public static void lift(CodeObject code, Fidelity fidelity, Predicate<KernelSymbol> wanted, TextBuffer text) {
        Lifter lifter = new Lifter(code, fidelity, wanted, text);
        Header.write(text, code, lifter.waveSize());
        // Code comes first, so that its lines do not depend on how the descriptors are written.
        lifter.sections.stream().filter(Section::isCode).forEach(lifter::writeCode);
        lifter.sections.stream().filter(section -> !section.isCode()).forEach(lifter::writeData);
        Set<String> dropped = new HashSet<>();
        code.kernels().stream().filter(wanted.negate()).forEach(kernel -> dropped.add(kernel.name()));
        Map<String, Object> metadata = code.metadata().without(dropped).document();
        if (!metadata.isEmpty()) MetadataYaml.write(text.append('\n'), metadata);
    }

    private void decode(Section section) {
        if (functionsOf(section).isEmpty()) {
            labels.addFunction(section.address());
            functions.put(section.address(), new FunctionSymbol("", section.address(), section.size()));
        }
        long end = section.address();
        for (FunctionSymbol function : functionsOf(section)) {
            // An entry point inside another function is only a label there.
            if (function.address() < end || !section.contains(function.end() - 1)) {
                functions.remove(function.address());
                continue;
            }
            end = function.end();
            if (code.kernelAt(function.address()).filter(wanted.negate()).isEmpty()) {
                runs.put(function.address(), new Run(code, section, function, labels));
            }
        }
    }

    private List<FunctionSymbol> functionsOf(Section section) {
        return functions.tailMap(section.address()).values().stream()
                .takeWhile(function -> section.contains(function.address()))
                .toList();
    }

    private int waveSize() {
        return code.waveSizeAt(runs.isEmpty() ? 0 : runs.firstKey());
    }

    private Reassembler reassembler() {
        List<String> texts = runs.values().stream()
                .flatMap(run -> run.instructions().stream())
                .map(MachineInstruction::text)
                .toList();
        return new Reassembler(code.target(), waveSize(), texts);
    }

    private void writeCode(Section section) {
        ByteBuffer bytes = startSection(section);
        long at = section.address();
        boolean whole = true;
        for (FunctionSymbol function : functionsOf(section)) {
            Run run = runs.get(function.address());
            if (run != null) {
                if (whole && !isPadding(section, bytes, at, function)) out.data(section, bytes, at, function.address());
                writeFunction(section, bytes, function, run);
            }
            whole = run != null;
            at = function.end();
        }
        writeEnd(section, bytes, at);
    }

    /** Compilers align the end of the code and add lines for the prefetcher. Written so, it suits code of any length. */
    private void writeEnd(Section section, ByteBuffer bytes, long from) {
        int line = code.target().generation().atLeast(Generation.GFX11) ? 128 : 64;
        long filled = from + Math.floorMod(section.address() - from, line);
        int start = (int) (from - section.address());
        boolean isPadding = filled < section.end()
                && start % Integer.BYTES == 0
                && section.size() % line == 0
                && section.alignment() >= line
                && labels.next(from - 1, section.end()) == section.end()
                && PADDING.contains(bytes.getInt(start));
        for (int at = start; isPadding && at < section.size(); at += Integer.BYTES) {
            isPadding = bytes.getInt(at) == bytes.getInt(start);
        }
        if (isPadding) {
            out.statement(".p2alignl " + Integer.numberOfTrailingZeros(line) + ", " + Output.hex(bytes.getInt(start)));
        }
        out.data(section, bytes, isPadding ? filled : from, section.end());
    }

    /** Whether the bytes before a function are what aligning it puts there anyway. */
    private boolean isPadding(Section section, ByteBuffer bytes, long from, FunctionSymbol function) {
        long to = function.address();
        if (!isAlignedKernel(section, function) || to - from >= KERNEL_ALIGNMENT || from % Integer.BYTES != 0)
            return false;
        for (long at = from; at < to; at += Integer.BYTES) {
            if (bytes.getInt((int) (at - section.address())) != S_NOP
                    || !labels.at(at).isEmpty()) return false;
        }
        return true;
    }

    private boolean isAlignedKernel(Section section, FunctionSymbol function) {
        return code.kernelAt(function.address()).isPresent()
                && (function.address() - section.address()) % KERNEL_ALIGNMENT == 0;
    }

    private void writeFunction(Section section, ByteBuffer bytes, FunctionSymbol function, Run run) {
        Optional<KernelSymbol> kernel = code.kernelAt(function.address());
        // With preloaded arguments, the hardware starts a kernel at the next aligned address.
        boolean preloads = kernel.isPresent()
                && kernel.get().descriptor().get(DescriptorField.USER_SGPR_KERNARG_PRELOAD_LENGTH) > 0;
        boolean aligned = isAlignedKernel(section, function);
        out.blankLine();
        if (aligned) out.statement(ALIGN_KERNEL);
        long at = function.address();
        for (MachineInstruction instruction : run.instructions()) {
            out.data(section, bytes, at, instruction.address());
            if (aligned && preloads && instruction.address() == function.address() + KERNEL_ALIGNMENT) {
                out.statement(ALIGN_KERNEL);
            }
            out.labelsAt(instruction.address());
            out.statement(spelling.of(run, instruction));
            at = instruction.next();
        }
        out.data(section, bytes, at, function.end());
        String end = ".Lend_" + Long.toHexString(function.address());
        out.label(end);
        labels.symbol(function.address()).ifPresent(name -> out.statement(".size " + name + ", " + end + "-" + name));
    }

    private void writeData(Section section) {
        ByteBuffer bytes = startSection(section);
        long at = section.address();
        for (KernelSymbol kernel : kernelsByDescriptor.tailMap(at).values()) {
            long address = kernel.descriptor().address();
            if (!section.contains(address) || address < at) break;
            out.data(section, bytes, at, address);
            at = address + KernelDescriptor.SIZE;
            if (!wanted.test(kernel)) continue;
            if (fidelity == Fidelity.BYTES && kernel.descriptor().hasUnnamedBits()) {
                Descriptors.writeWords(
                        out, kernel, labels.near(kernel.function().address(), ""));
            } else {
                Descriptors.writeDirectives(out, code.target(), kernel);
            }
        }
        out.data(section, bytes, at, section.end());
    }

    private ByteBuffer startSection(Section section) {
        String flags = "a" + (section.isWritable() ? "w" : "") + (section.isCode() ? "x" : "");
        out.blankLine();
        out.statement(
                section.name().equals(".text") && section.isCode()
                        ? ".text"
                        : ".section " + Labels.quoted(section.name()) + ",\"" + flags + "\""
                                + (section.hasBytes() ? "" : ",@nobits"));
        if (section.alignment() > 1) out.statement(".p2align " + Long.numberOfTrailingZeros(section.alignment()));
        return code.elf().read(section);
    }
}
