package dev.wavesmith.codeobject;

import dev.wavesmith.base.MappedFile;
import dev.wavesmith.codeobject.disasm.Disassembler;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.dwarf.DebugInfo;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.codeobject.elf.ElfFile;
import dev.wavesmith.codeobject.elf.Section;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An AMDGPU ELF file, read lazily. It is thread-safe. */
public final class CodeObject {
    private record Code(Section section, ByteBuffer bytes) {}

    private final ElfFile elf;
    private final @Nullable Target target;
    private final List<Code> code = new ArrayList<>();

    private @Nullable ContentId contentId;
    private @Nullable Functions functions;
    private @Nullable NavigableMap<Long, KernelSymbol> kernels;
    private @Nullable Metadata metadata;
    private @Nullable DebugInfo debugInfo;
    private @Nullable Disassembler wave32;
    private @Nullable Disassembler wave64;

    private CodeObject(ElfFile elf, @Nullable Target target) {
        this.elf = elf;
        this.target = target;
        for (Section section : elf.sections()) {
            if (section.isCode()) code.add(new Code(section, elf.read(section)));
        }
    }

    public static CodeObject open(Path file) {
        return of(file.toString(), MappedFile.map(file));
    }

    /**
     * Reads a code object from memory, which must stay alive and unchanged.
     *
     * @param name stands in error messages
     */
    public static CodeObject of(String name, MemorySegment bytes) {
        ElfFile elf = new ElfFile(name, bytes);
        if (!ElfFile.mayBeCodeObject(bytes)) throw elf.error("not an AMDGPU code object");
        Optional<Target> target = Target.ofElfFlags(elf.flags());
        if (target.isEmpty() && Metadata.read(elf).document().get("amdhsa.target") instanceof String named) {
            target = Target.find(named);
        }
        return new CodeObject(elf, target.orElse(null));
    }

    /** This code object, taken to be for {@code assumed} if it names no target itself. */
    public CodeObject assuming(Target assumed) {
        return target != null ? this : new CodeObject(elf, assumed);
    }

    public String name() {
        return elf.name();
    }

    public ElfFile elf() {
        return elf;
    }

    /** False for a file that names no known target. Its instructions and kernels then need {@link #assuming}. */
    public boolean hasTarget() {
        return target != null;
    }

    public Target target() {
        if (target == null) throw elf.error("the code object names no known target; give one with --arch");
        return target;
    }

    public synchronized ContentId contentId() {
        if (contentId == null) contentId = new ContentId(elf.bytes());
        return contentId;
    }

    /** How many bytes the code object spans once loaded, from virtual address 0. */
    public long loadedSize() {
        long end = 0;
        for (Section section : elf.sections()) {
            if (section.isLoaded()) end = Math.max(end, section.end());
        }
        return end;
    }

    /** A section's bytes, unpacked if they are compressed. */
    public Optional<MemorySegment> section(String name) {
        Optional<Section> section = elf.section(name);
        return section.isPresent() ? Optional.of(elf.contents(section.get())) : Optional.empty();
    }

    /** The sections that hold instructions. */
    public List<Section> codeSections() {
        List<Section> sections = new ArrayList<>();
        for (Code part : code) sections.add(part.section);
        return sections;
    }

    /** The functions by address. A hand-made file may have none. */
    public List<FunctionSymbol> functions() {
        return functionTable();
    }

    public Optional<FunctionSymbol> functionAt(long address) {
        return functionTable().at(address);
    }

    /** The kernels by address. */
    public List<KernelSymbol> kernels() {
        return List.copyOf(kernelTable().values());
    }

    /** The kernel whose own code holds {@code address}. */
    public Optional<KernelSymbol> kernelAt(long address) {
        return Optional.ofNullable(kernelTable().get(functionTable().startOf(address)));
    }

    public synchronized Metadata metadata() {
        if (metadata == null) metadata = Metadata.read(elf);
        return metadata;
    }

    /** The wave size of the code at {@code address}. A device function is taken to have that of a kernel near it. */
    public int waveSizeAt(long address) {
        Generation generation = target().generation();
        if (!generation.supportsWaveSize(32) || !generation.supportsWaveSize(64)) return generation.defaultWaveSize();
        NavigableMap<Long, KernelSymbol> all = kernelTable();
        Map.Entry<Long, KernelSymbol> near = all.floorEntry(address);
        if (near == null) near = all.firstEntry();
        return near == null
                ? generation.defaultWaveSize()
                : near.getValue().descriptor().waveSize();
    }

    /** Decodes the instruction at {@code address}, if that is a word of code. It takes microseconds and is not cached. */
    public Optional<MachineInstruction> instructionAt(long address) {
        for (Code part : code) {
            if (!part.section.contains(address)) continue;
            long offset = address - part.section.address();
            if (offset % Integer.BYTES != 0 || offset + Integer.BYTES > part.bytes.limit()) break;
            return Optional.of(disassembler(waveSizeAt(address)).decode(part.bytes, (int) offset, address));
        }
        return Optional.empty();
    }

    /** Decodes a whole function. */
    public List<MachineInstruction> instructions(FunctionSymbol function) {
        List<MachineInstruction> instructions = new ArrayList<>();
        for (long address = function.address(); address < function.end(); ) {
            Optional<MachineInstruction> instruction = instructionAt(address);
            if (instruction.isEmpty()) break;
            instructions.add(instruction.get());
            address = instruction.get().next();
        }
        return instructions;
    }

    /** Says why all instructions are shown as raw words, if no suitable libLLVM loads. Pass it on as a warning. */
    public Optional<String> disassemblyLimitation() {
        return disassembler(target().defaultWaveSize()).limitation();
    }

    /** True if the code was built with debug information, and linked. */
    public boolean hasSourceLines() {
        return !elf.isRelocatable() && elf.section(".debug_line").isPresent();
    }

    /** The source of the instruction at {@code address} and the calls that it was inlined through, innermost first. */
    public List<SourceFrame> inlineStack(long address) {
        if (!hasSourceLines()) return List.of();
        Optional<FunctionSymbol> function = functionAt(address);
        return debugInfo()
                .inlineStack(address, function.isPresent() ? function.get().name() : "");
    }

    /** Says so if {@link #inlineStack} has met damaged debug information. Pass it on as a warning. */
    public synchronized Optional<String> sourceLimitation() {
        Optional<String> problem = debugInfo == null ? Optional.empty() : debugInfo.problem();
        return problem.map(what -> name() + ": source lines are missing, as the debug information is corrupt: " + what);
    }

    private synchronized DebugInfo debugInfo() {
        if (debugInfo == null) debugInfo = new DebugInfo(elf, codeSections());
        return debugInfo;
    }

    private synchronized Disassembler disassembler(int waveSize) {
        if (waveSize == 32) {
            if (wave32 == null) wave32 = Disassembler.of(target(), waveSize);
            return wave32;
        }
        if (wave64 == null) wave64 = Disassembler.of(target(), waveSize);
        return wave64;
    }

    private synchronized Functions functionTable() {
        if (functions == null) functions = new Functions(elf);
        return functions;
    }

    private synchronized NavigableMap<Long, KernelSymbol> kernelTable() {
        if (kernels == null) kernels = Kernels.read(elf, target(), functionTable());
        return kernels;
    }
}
