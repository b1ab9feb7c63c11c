package dev.wavesmith.codeobject.disasm;

/** An instruction's text, and how many words it stands for. */
record Decoded(String text, int words, MachineInstruction.Reading reading) {}
