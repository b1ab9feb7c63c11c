/**
 * The wait counters: what each instruction puts on them, and what a wait takes off.
 *
 * <p>An instruction raises {@link dev.wavesmith.isa.waits.Event events}. Each event adds one to a {@link
 * dev.wavesmith.isa.waits.Counter} until it finishes, and until then it guards some of the instruction's registers. A
 * {@link dev.wavesmith.isa.waits.Wait} stalls until a counter is at most some value. So one rule decides everything: an
 * event has finished after a wait for {@code n} if {@code n} is 0, or if its kind finishes in order and at least {@code
 * n} more of that kind have followed it. Events of other kinds on the same counter prove nothing. A counter never passes
 * its {@link dev.wavesmith.isa.waits.Counter#capacity}, since the wave stalls first, and that acts as a standing wait.
 *
 * {@snippet :
 * for (Event event : Events.of(load, generation)) {
 *     Counter counter = event.counter(generation);
 *     boolean isLate = event.guardsResult(load.writes()[0]);
 * }
 * Wait wait = WaitCodec.decode(instruction, generation);
 * List<Instruction> mend = WaitCodec.encode(Wait.of(Counter.LOAD, 3), target);
 * }
 */
package dev.wavesmith.isa.waits;
