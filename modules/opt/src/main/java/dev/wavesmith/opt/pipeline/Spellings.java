package dev.wavesmith.opt.pipeline;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Places;
import dev.wavesmith.opt.pass.Rewrite;
import java.util.BitSet;

/**
 * Gives back their text to the lines that come out as they went in: instructions whose banks were raised and lowered,
 * and guards that were stripped and then found to be needed at the same place.
 */
final class Spellings {
    private Spellings() {}

    static Kernel restore(Kernel original, Kernel kernel) {
        Instruction[] old = original.flow().code();
        Instruction[] code = kernel.flow().code();
        if (kernel == original) return kernel;
        Places places = new Places(original);
        BitSet present = new BitSet();
        for (Instruction instruction : code) {
            if (places.indexOf(instruction) != Places.NONE) present.set(places.indexOf(instruction));
        }
        int[] oldSections = sections(original);
        int[] sections = sections(kernel);
        Rewrite rewrite = new Rewrite(kernel);
        int anchor = old.length;
        for (int at = code.length - 1; at >= 0; at--) {
            Instruction instruction = code[at];
            if (places.indexOf(instruction) != Places.NONE) {
                anchor = places.indexOf(instruction);
                if (instruction.isEdited()
                        && oldSections[anchor] == sections[at]
                        && isSameText(old[anchor], instruction, kernel)) rewrite.replace(at, old[anchor]);
                continue;
            }
            for (int earlier = anchor - 1; earlier >= 0 && Instructions.isGuard(old[earlier]); earlier--) {
                if (present.get(earlier) || !isSameText(old[earlier], instruction, kernel)) continue;

                if (oldSections[earlier] != sections[at]) continue;
                present.set(earlier);
                rewrite.replace(at, old[earlier]);
                break;
            }
        }
        return rewrite.apply();
    }

    /** For each instruction, the number of directives before it. A symbol's value holds only between two of them. */
    private static int[] sections(Kernel kernel) {
        int[] sections = new int[kernel.flow().code().length];
        int at = 0;
        int count = 0;
        for (Statement statement : kernel.statements()) {
            if (statement instanceof Instruction) sections[at++] = count;
            else if (statement instanceof Directive directive && directive.kind() != Directive.Kind.DEBUG) count++;
        }
        return sections;
    }

    private static boolean isSameText(Instruction old, Instruction fresh, Kernel kernel) {
        if (old.isOpaque() || fresh.isOpaque() || old.opcode() != fresh.opcode()) return false;
        Generation generation = kernel.target().generation();
        if (old.is(Kind.WAIT)) return WaitCodec.decode(old, generation).equals(WaitCodec.decode(fresh, generation));
        Instruction oldSecond = old.dual();
        Instruction freshSecond = fresh.dual();
        if (oldSecond != null && freshSecond != null && !oldSecond.operands().equals(freshSecond.operands()))
            return false;
        return old.operands().equals(fresh.operands()) && old.modifiers().equals(fresh.modifiers());
    }
}
