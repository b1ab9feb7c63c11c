/**
 * Waits and hazard guards. It reads the same rules as the checker, from {@code dev.wavesmith.isa}, and shares no code
 * with it. {@code WaitInserter} and {@code HazardInserter} put in the weakest guards that the rules allow; {@code
 * GuardStripper} takes out those that they can put back, and keeps what the old waits promised about memory.
 */
package dev.wavesmith.opt.waits;
