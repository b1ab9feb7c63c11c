/**
 * Pairs of instructions that must be kept apart, because the hardware does not check that the first has finished.
 *
 * <p>The rules are the rows of {@code hazards.txt}. Each names a {@link dev.wavesmith.isa.hazards.Group} of first
 * instructions and one of second instructions, the {@link dev.wavesmith.isa.hazards.Part parts} of them that must share
 * a register, and the distance that makes the pair safe on some {@link dev.wavesmith.isa.hazards.Clock}.
 *
 * {@snippet :
 * Hazards hazards = Hazards.of(target, waveSize);
 * long candidates = hazards.asFirst(hazards.groups(mfma)) & hazards.asSecond(hazards.groups(store));
 * Hazard hazard = hazards.all().get(Long.numberOfTrailingZeros(candidates));
 * int missing = hazard.distance(mfma, store) - ticksBetween;   // by hazard.clock().ticks(...)
 * if (missing > 0 && hazard.holdsAcross(mfma, between, store)) insert(hazard.clock().filler(missing, store, target));
 * }
 */
package dev.wavesmith.isa.hazards;
