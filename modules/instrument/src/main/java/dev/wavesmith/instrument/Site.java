package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.Instruction;

/** A mark that goes before the instruction at {@code position}, and takes the debug location of {@code origin}. */
record Site(int position, Instruction origin, Mark mark) {}
