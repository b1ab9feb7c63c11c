package dev.wavesmith.asm.lift;

import dev.wavesmith.codeobject.disasm.Disassembler;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.disasm.MachineInstruction.Reading;
import dev.wavesmith.codeobject.disasm.Reassembler;
import dev.wavesmith.isa.program.Annotations;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the text of an instruction: LLVM's, with a label in place of a distance, or else raw words. */
final class Spelling {
    /** Stands in for a literal while it is printed, so that its place in the text can be found. */
    private static final int MARKER = 0x5a17c0de;

    private final References references;
    private final @Nullable Reassembler reassembler;

    /** Without a reassembler, any text that means the same will do. */
    Spelling(References references, @Nullable Reassembler reassembler) {
        this.references = references;
        this.reassembler = reassembler;
    }

    String of(Run run, MachineInstruction instruction) {
        Map.Entry<Long, References.Reference> reference = references.first(instruction.address(), instruction.next());
        if (instruction.reading() == Reading.RAW) return instruction.text();
        if (reference != null) return withReference(run, instruction, reference.getKey(), reference.getValue());
        int[] words = run.words(instruction);
        if (reassembler == null || reassembler.gives(instruction.text(), words)) return instruction.text();
        return Disassembler.rawText(words, 0, words.length) + " ; " + Annotations.MEANING_MARK + " "
                + instruction.text();
    }

    static String withReference(Run run, MachineInstruction instruction, long place, References.Reference reference) {
        String text = instruction.text();
        if (place == instruction.address())
            return text.substring(0, text.lastIndexOf(' ') + 1) + reference.expression();
        int[] words = run.words(instruction);
        int literal = (int) (place - instruction.address()) / Integer.BYTES;
        String marker = "0x";
        for (int word = literal; word < words.length; word++) {
            words[word] = MARKER;
            marker += Integer.toHexString(MARKER);
        }
        return run.disassembler()
                .decode(words, 0, instruction.address())
                .text()
                .replace(marker, reference.expression());
    }
}
