package dev.wavesmith.opt.schedule;

/** The instructions from {@code start} up to {@code end} of a kernel's code, all in one block. */
public record Region(int block, int start, int end) {}
