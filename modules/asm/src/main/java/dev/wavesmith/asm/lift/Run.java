package dev.wavesmith.asm.lift;

import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.FunctionSymbol;
import dev.wavesmith.codeobject.disasm.Disassembler;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.elf.ElfFile;
import dev.wavesmith.codeobject.elf.Section;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The decoded code of one function. Variables that lie in it leave gaps between the instructions. */
final class Run {
    private static final Comparator<Object> BY_ADDRESS =
            Comparator.comparingLong(key -> key instanceof MachineInstruction i ? i.address() : (Long) key);

    private final long start;
    private final ByteBuffer bytes;
    private final Disassembler disassembler;
    private final List<MachineInstruction> instructions = new ArrayList<>();

    Run(CodeObject code, Section section, FunctionSymbol function, Labels labels) {
        this.start = function.address();
        this.bytes = ElfFile.buffer(
                code.elf().contents(section).asSlice(function.address() - section.address(), function.size()));
        this.disassembler = Disassembler.of(code.target(), code.waveSizeAt(function.address()));
        for (long from = function.address(); from < function.end(); ) {
            long dataSize = labels.at(from).stream()
                    .mapToLong(Labels.Label::dataSize)
                    .max()
                    .orElse(0);
            long to =
                    dataSize > 0 ? from + Math.min(dataSize, function.end() - from) : labels.next(from, function.end());
            if (dataSize <= 0 && from % Integer.BYTES == 0) decode(from, to);
            from = to;
        }
    }

    /** Words from address 0 on, with labels at {@code breaks}, in ascending order. */
    Run(Disassembler disassembler, List<Integer> words, Collection<Long> breaks) {
        this.start = 0;
        this.bytes = ByteBuffer.allocate(words.size() * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        this.disassembler = disassembler;
        words.forEach(bytes::putInt);
        long from = 0;
        for (long to : breaks) {
            decode(from, to);
            from = to;
        }
        decode(from, bytes.capacity());
    }

    Disassembler disassembler() {
        return disassembler;
    }

    List<MachineInstruction> instructions() {
        return instructions;
    }

    boolean hasInstructionAt(long address) {
        return Collections.binarySearch(instructions, address, BY_ADDRESS) >= 0;
    }

    int[] words(MachineInstruction instruction) {
        int[] words = new int[instruction.size() / Integer.BYTES];
        for (int i = 0; i < words.length; i++)
            words[i] = bytes.getInt(offset(instruction.address()) + i * Integer.BYTES);
        return words;
    }

    /** Decodes up to a symbol, which no instruction may run across. */
    private void decode(long from, long to) {
        ByteBuffer part = bytes.slice(0, offset(to)).order(ByteOrder.LITTLE_ENDIAN);
        for (long at = from;
                to - at >= Integer.BYTES;
                at = instructions.getLast().next()) {
            instructions.add(disassembler.decode(part, offset(at), at));
        }
    }

    private int offset(long address) {
        return (int) (address - start);
    }
}
