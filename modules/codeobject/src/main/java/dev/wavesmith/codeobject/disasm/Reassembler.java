package dev.wavesmith.codeobject.disasm;

import dev.wavesmith.codeobject.elf.ElfFile;
import dev.wavesmith.codeobject.elf.Section;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.isa.Target;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds out which words LLVM's assembler makes of an instruction's text. They need not be those that it was read from:
 * the disassembler passes over some bits, and prints some operands that the assembler refuses. LLVM's C interface has
 * no assembler, so the text is compiled as the inline assembly of an empty module.
 */
public final class Reassembler {
    /** Each instruction has a slot of its own, so that one which is refused does not move the others. */
    private static final int SLOT_WORDS = 8;

    private static final int FILLER = -1;
    private static final int BATCH = 50_000;
    private static final int LLVM_OBJECT_FILE = 1;
    private static final List<String> INITIALIZERS =
            List.of("LLVMInitializeAMDGPUTarget", "LLVMInitializeAMDGPUAsmPrinter", "LLVMInitializeAMDGPUAsmParser");

    private final Map<String, int[]> slots = new HashMap<>();

    /** Assembles each of {@code texts}, with the newest libLLVM at hand. */
    public Reassembler(Target target, int waveSize, Collection<String> texts) {
        Optional<LibLlvm> llvm = LibLlvm.newest(target);
        if (llvm.isEmpty()) return;
        List<String> distinct =
                texts.stream().distinct().filter(Reassembler::isOneStatement).toList();
        for (int from = 0; from < distinct.size(); from += BATCH) {
            List<String> batch = distinct.subList(from, Math.min(from + BATCH, distinct.size()));
            compile(llvm.get(), target, Features.of(target, waveSize), source(batch))
                    .ifPresent(object -> collect(batch, object));
        }
    }

    /** Whether {@code text} assembles to exactly these words. */
    public boolean gives(String text, int[] words) {
        int[] expected = Arrays.copyOf(words, SLOT_WORDS);
        Arrays.fill(expected, words.length, SLOT_WORDS, FILLER);
        return Arrays.equals(slots.get(text), expected);
    }

    /** The disassembler marks an invalid operand with a comment or with angle brackets. */
    private static boolean isOneStatement(String text) {
        return !text.contains("/*") && !text.contains("<");
    }

    private static String source(List<String> texts) {
        StringBuilder source = new StringBuilder(".text\n");
        long end = 0;
        for (String text : texts) {
            end += SLOT_WORDS * Integer.BYTES;
            source.append(text).append("\n.org ").append(end).append(", 0xff\n");
        }
        return source.toString();
    }

    private void collect(List<String> texts, MemorySegment object) {
        ElfFile elf = new ElfFile("the assembler's output", object);
        Section code = elf.section(".text").orElseThrow();
        ByteBuffer in = elf.read(code);
        for (String text : texts) {
            int[] slot = new int[SLOT_WORDS];
            for (int i = 0; i < SLOT_WORDS; i++) slot[i] = in.getInt();
            slots.put(text, slot);
        }
    }

    private static synchronized Optional<MemorySegment> compile(
            LibLlvm llvm, Target target, String features, String source) {
        INITIALIZERS.forEach(llvm::call);
        try (Arena arena = Arena.ofConfined()) {
            long triple = arena.allocateFrom(Features.TRIPLE).address();
            MemorySegment result = arena.allocate(ValueLayout.JAVA_LONG);
            MemorySegment message = arena.allocate(ValueLayout.JAVA_LONG);
            llvm.call("LLVMGetTargetFromTriple", triple, result.address(), message.address());
            long machine = llvm.call(
                    "LLVMCreateTargetMachine",
                    result.get(ValueLayout.JAVA_LONG, 0),
                    triple,
                    arena.allocateFrom(target.toString()).address(),
                    arena.allocateFrom(features).address());
            long context = llvm.call("LLVMContextCreate");
            // Without a handler, an error is printed and ends the process. This function reads a field and returns.
            long ignore = llvm.function("LLVMGetDiagInfoSeverity").address().address();
            llvm.call("LLVMContextSetDiagnosticHandler", context, ignore);
            long module = llvm.call("LLVMModuleCreateWithNameInContext", triple, context);
            llvm.call("LLVMSetTarget", module, triple);
            MemorySegment text = arena.allocateFrom(source);
            llvm.call("LLVMSetModuleInlineAsm2", module, text.address(), text.byteSize() - 1);
            int failed = (int) llvm.call(
                    "LLVMTargetMachineEmitToMemoryBuffer",
                    machine,
                    module,
                    LLVM_OBJECT_FILE,
                    message.address(),
                    result.address());
            MemorySegment object = takeBuffer(llvm, result.get(ValueLayout.JAVA_LONG, 0));
            llvm.call("LLVMContextDispose", context);
            llvm.call("LLVMDisposeTargetMachine", machine);
            return failed == 0 && ElfFile.isElf(object) ? Optional.of(object) : Optional.empty();
        }
    }

    private static MemorySegment takeBuffer(LibLlvm llvm, long buffer) {
        byte[] bytes = MemorySegment.ofAddress(llvm.call("LLVMGetBufferStart", buffer))
                .reinterpret(llvm.call("LLVMGetBufferSize", buffer))
                .toArray(ValueLayout.JAVA_BYTE);
        llvm.call("LLVMDisposeMemoryBuffer", buffer);
        return MemorySegment.ofArray(bytes);
    }
}
