package dev.wavesmith.capture.code;

import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.KernelSymbol;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.codeobject.elf.Section;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.sqtt.code.CodeLine;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Code from an ELF file, disassembled as it is asked for. */
public final class ElfCode implements Code {
    /** With preloaded arguments, waves start behind a prologue of this size that is there for older firmware. */
    private static final int PRELOAD_PROLOGUE_BYTES = 256;

    private final CodeObject object;
    private final long id;
    private final boolean namesTarget;
    private final Map<Long, CodeLine> lines = new ConcurrentHashMap<>();
    private final List<String> funcmapFaults = new CopyOnWriteArrayList<>();
    private @Nullable Funcmap funcmap;

    /** The object is taken to be for {@code assumed} if it names no target. */
    public ElfCode(CodeObject object, long id, Target assumed, boolean namesTarget) {
        this.object = object.assuming(assumed);
        this.id = id;
        this.namesTarget = namesTarget || object.hasTarget();
    }

    @Override
    public String name() {
        return object.name();
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Optional<Target> target() {
        return namesTarget ? Optional.of(object.target()) : Optional.empty();
    }

    @Override
    public Optional<CodeObject> codeObject() {
        return Optional.of(object);
    }

    @Override
    public @Nullable CodeLine lineAt(long vaddr) {
        return lines.computeIfAbsent(
                vaddr, at -> object.instructionAt(at).map(this::line).orElse(null));
    }

    @Override
    public Optional<Function> functionAt(long vaddr) {
        return object.functionAt(vaddr).map(symbol -> new Function(symbol.name(), symbol.address(), symbol.end()));
    }

    @Override
    public List<SourceFrame> inlineStack(long vaddr) {
        return object.inlineStack(vaddr);
    }

    @Override
    public synchronized Funcmap funcmap() {
        if (funcmap == null) {
            funcmap = Funcmap.parse(text(Funcmap.SECTION) + "\n" + text(Funcmap.WIDTHS_SECTION), funcmapFaults::add);
        }
        return funcmap;
    }

    @Override
    public List<Long> entries() {
        List<Long> entries = new ArrayList<>();
        for (KernelSymbol kernel : object.kernels()) {
            entries.add(kernel.function().address());
            if (kernel.function().size() > PRELOAD_PROLOGUE_BYTES) {
                entries.add(kernel.function().address() + PRELOAD_PROLOGUE_BYTES);
            }
        }
        if (!entries.isEmpty()) return entries;
        for (Section section : object.codeSections()) entries.add(section.address());
        return entries;
    }

    @Override
    public List<String> limitations() {
        List<String> limitations = new ArrayList<>(funcmapFaults);
        if (!lines.isEmpty()) object.disassemblyLimitation().ifPresent(limitations::add);
        object.sourceLimitation().ifPresent(limitations::add);
        return limitations;
    }

    private String text(String section) {
        return object.section(section)
                .map(bytes -> new String(bytes.toArray(ValueLayout.JAVA_BYTE), StandardCharsets.UTF_8))
                .orElse("");
    }

    private @Nullable CodeLine line(MachineInstruction instruction) {
        Kind kind = instruction.kind();
        if (kind == null) return null;
        Opcode opcode = Opcodes.of(object.target()).find(instruction.mnemonic());
        return new CodeLine(
                instruction.address(),
                instruction.size(),
                instruction.text(),
                opcode == null ? instruction.mnemonic() : opcode.mnemonic(),
                kind,
                instruction.branchTarget().orElse(CodeLine.NO_TARGET));
    }
}
