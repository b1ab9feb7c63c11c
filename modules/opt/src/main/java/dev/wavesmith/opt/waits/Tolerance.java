package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Places;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rules that an instruction need not be guarded for. Libraries ship kernels that ignore some of LLVM's precautions,
 * and padding those would only slow them down; but no instruction may break a rule that it used to keep.
 */
public final class Tolerance {
    private final Predicate<Hazard> isNegotiable;

    /** Null if those rules are ignored everywhere. */
    private final @Nullable Kernel original;

    private @Nullable Places places;
    private @Nullable HazardSearch search;

    private Tolerance(Predicate<Hazard> isNegotiable, @Nullable Kernel original) {
        this.isNegotiable = isNegotiable;
        this.original = original;
    }

    /** Every rule holds, as in LLVM's output. */
    public static Tolerance none() {
        return new Tolerance(_ -> false, null);
    }

    /** Only the rules of AMD's manuals hold, without XNACK. */
    public static Tolerance ofAllPrecautions() {
        return new Tolerance(Tolerance::isPrecaution, null);
    }

    /** The other rules hold too, except where {@code original} breaks them. */
    public static Tolerance ofPrecautionsIgnoredBy(Kernel original) {
        return new Tolerance(Tolerance::isPrecaution, original);
    }

    /** No rule holds where {@code original} breaks it. */
    public static Tolerance ofAllFaultsIn(Kernel original) {
        return new Tolerance(_ -> true, original);
    }

    private static boolean isPrecaution(Hazard rule) {
        return rule.need() != Hazard.Need.ALWAYS || rule.isLlvmOnly();
    }

    boolean tolerates(Instruction second, Hazard rule, long ruleBit) {
        if (!isNegotiable.test(rule)) return false;
        if (original == null) return true;
        ControlFlow flow = original.flow();
        if (search == null) search = new HazardSearch(original);
        if (places == null) places = new Places(original);
        int at = places.indexOf(second);
        if (at == Places.NONE) return false;
        int block = flow.blockOf(at);
        return search.shortfall(flow.code()[at], ruleBit, block, search.trail(block), at - flow.start(block)) > 0;
    }
}
