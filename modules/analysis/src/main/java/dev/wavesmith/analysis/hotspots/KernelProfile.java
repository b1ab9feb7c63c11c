package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.ArrayList;
import java.util.List;

/**
 * One kernel's costs, summed over its dispatches.
 *
 * @param waves those that left records
 * @param spots what ran, by code object and address, then the records without one
 */
public record KernelProfile(
        TracedKernel kernel, Family family, List<Dispatch> dispatches, long waves, List<Spot> spots, Budget budget) {
    static KernelProfile of(TracedKernel kernel, Family family, List<Dispatch> dispatches, Tally tally) {
        List<Spot.Instruction> instructions = new ArrayList<>();
        for (int index = TracedKernel.FIRST_RESOLVED; index < tally.sites(); index++) {
            if (tally.cost(index).hits() == 0) continue;
            Site site = kernel.site(index);
            instructions.add(new Spot.Instruction(
                    Code.of(site), Code.idOf(site, kernel, tally.codeObject), site.line(), tally.cost(index)));
        }
        instructions.sort((one, other) -> one.codeObject() != other.codeObject()
                ? Long.compare(one.codeObject(), other.codeObject())
                : Long.compare(one.line().address(), other.line().address()));
        List<Spot> spots = new ArrayList<>(instructions);
        for (Category category : Category.values()) {
            Cost cost = tally.cost(category.code());
            if (category == Category.MESSAGE) cost = cost.minus(tally.unresolvedDrain);
            if (cost.hits() > 0) spots.add(new Spot.Unresolved(category, false, cost));
        }
        if (tally.unresolvedDrain.hits() > 0)
            spots.add(new Spot.Unresolved(Category.MESSAGE, true, tally.unresolvedDrain));
        return new KernelProfile(kernel, family, dispatches, tally.waves, spots, Budget.of(spots));
    }

    public String name() {
        return kernel.name();
    }

    /** The chip, or the family if the capture does not name one. */
    public String target() {
        return Code.of(kernel).flatMap(Code::target).map(String::valueOf).orElse(family.toString());
    }

    /** All spots but the draining of waves, which no change to an instruction shortens. */
    public List<Spot> hotSpots() {
        return spots.stream().filter(spot -> !spot.isDrain()).toList();
    }

    public Cost total() {
        Cost total = Cost.NONE;
        for (Spot spot : spots) total = total.plus(spot.cost());
        return total;
    }
}
