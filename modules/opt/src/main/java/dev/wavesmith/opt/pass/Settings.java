package dev.wavesmith.opt.pass;

import dev.wavesmith.check.equivalence.Lanes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import java.util.Map;
import java.util.Set;

/**
 * The options that passes read.
 *
 * @param waves the waves in a workgroup, or 0 if that is not known
 * @param figures what to take in place of the target's timing figures
 * @param lanes what the author promises of how lanes share LDS
 * @param tracedPasses the passes whose remarks are wanted, even without {@code remarks}
 */
public record Settings(
        ReadOrder readOrder,
        BankMode bankMode,
        int waves,
        Map<Parameter, Integer> figures,
        Lanes lanes,
        boolean remarks,
        Set<String> tracedPasses) {
    public static final Settings DEFAULT =
            new Settings(ReadOrder.ASCENDING, BankMode.MSB16, 0, Map.of(), Lanes.MAY_SHARE, false, Set.of());

    /** The order of LDS reads in a schedule. */
    public enum ReadOrder {
        PROGRAM_ORDER,
        /** By the first matrix instruction that needs them. */
        ASCENDING,
        /** The same, but every other matrix instruction gets its B operand first. */
        ASCENDING_CACHE
    }

    /** The form of {@code s_set_vgpr_msb} that the assembler takes. */
    public enum BankMode {
        NONE,
        MSB8,
        /** The high byte repeats the previous mode. */
        MSB16
    }

    public Timings timings(Target target) {
        Timings timings = Timings.of(target);
        for (Map.Entry<Parameter, Integer> figure : figures.entrySet())
            timings = timings.with(figure.getKey(), figure.getValue());
        return timings;
    }
}
