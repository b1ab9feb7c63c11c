package dev.wavesmith.codeobject.disasm;

import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import org.jspecify.annotations.Nullable;

/** Gets LLVM to read an instruction, in other ways too where it rejects one that is valid. */
final class TolerantReader {
    private final LibLlvm library;
    private final Target target;
    private final String features;
    private final LlvmDisassembler llvm;
    private @Nullable LlvmDisassembler withHalves;

    TolerantReader(LibLlvm library, Target target, String features) {
        this.library = library;
        this.target = target;
        this.features = features;
        this.llvm = new LlvmDisassembler(library, target, features);
    }

    /** Reads the instruction whose family says that it has {@code length} words. */
    @Nullable
    Decoded read(Encoding encoding, int[] words, int length) {
        Decoded direct = llvm.read(words, length);
        if (direct != null && direct.words() == length) return direct;
        // A shorter reading may be only the prefix of a scaled matrix instruction.
        Decoded normalised = UnusedBits.read(llvm, target.generation(), encoding, words, length);
        if (normalised != null) return normalised;
        if (direct != null) return direct;
        if (target.generation().atLeast(Generation.GFX12)) return withHalves().read(words, length);
        return target == Target.GFX950 && encoding == Encoding.VOP1 ? readSwap(words, length) : null;
    }

    /** From gfx12 on, LLVM by default knows neither the high halves of registers nor {@code v_mov_b16}. */
    private synchronized LlvmDisassembler withHalves() {
        if (withHalves == null) withHalves = new LlvmDisassembler(library, target, features + Features.HALVES);
        return withHalves;
    }

    /** LLVM 20 also decodes the destination of a lane swap as a scalar source, and so rejects some of the VGPRs. */
    private @Nullable Decoded readSwap(int[] words, int length) {
        int[] toFirstVgpr = words.clone();
        Field.VOP1_VDST.set(toFirstVgpr, 0);
        Decoded swap = llvm.read(toFirstVgpr, length);
        if (swap == null || !swap.text().startsWith("v_permlane")) return null;
        String text = swap.text().replace(" v0,", " v" + Field.VOP1_VDST.of(words) + ",");
        return new Decoded(text, swap.words(), swap.reading());
    }
}
