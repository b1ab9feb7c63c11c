/** The passes that set a wave's state for the instructions that follow: register banks, issue hints, operand reuse. */
package dev.wavesmith.opt.state;
