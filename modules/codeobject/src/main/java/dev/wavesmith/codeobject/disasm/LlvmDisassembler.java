package dev.wavesmith.codeobject.disasm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.codeobject.disasm.MachineInstruction.Reading;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** One of libLLVM's disassemblers. It lasts as long as the process, and serves one thread at a time. */
final class LlvmDisassembler {
    private static final int CODE_BYTES = 32;
    private static final int TEXT_BYTES = 512;

    private final Generation generation;
    private final LibLlvm.Function disassemble;
    private final long context;
    /** The code to read, then the text that comes back. */
    private final MemorySegment memory = Arena.global().allocate(CODE_BYTES + TEXT_BYTES, Long.BYTES);

    private final ByteBuffer buffer = memory.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    private final byte[] text = new byte[TEXT_BYTES];

    LlvmDisassembler(LibLlvm llvm, Target target, String features) {
        this.generation = target.generation();
        this.disassemble = llvm.function("LLVMDisasmInstruction");
        Arena arena = Arena.global();
        this.context = llvm.call(
                "LLVMCreateDisasmCPUFeatures",
                arena.allocateFrom(Features.TRIPLE).address(),
                arena.allocateFrom(target.toString()).address(),
                arena.allocateFrom(features + CrashGuard.FEATURES).address());
    }

    /** The text of the instruction that {@code words} start with, or null if LLVM finds none within {@code length}. */
    synchronized @Nullable Decoded read(int[] words, int length) {
        if (context == 0 || CrashGuard.wouldCrash(generation, words)) return null;
        for (int i = 0; i < words.length; i++) buffer.putInt(i * Integer.BYTES, i < length ? words[i] : 0);
        long code = memory.address();
        long size = disassemble.call(context, code, CODE_BYTES, 0, code + CODE_BYTES, TEXT_BYTES);
        if (size == 0 || size > (long) length * Integer.BYTES) return null;
        buffer.get(CODE_BYTES, text);
        int end = 0;
        while (text[end] != 0) end++;
        return new Decoded(new String(text, 0, end, ISO_8859_1).strip(), (int) size / Integer.BYTES, Reading.DIRECT);
    }
}
