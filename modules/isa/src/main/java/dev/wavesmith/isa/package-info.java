/** What the hardware is: {@link dev.wavesmith.isa.Target targets} and their resources. */
package dev.wavesmith.isa;
