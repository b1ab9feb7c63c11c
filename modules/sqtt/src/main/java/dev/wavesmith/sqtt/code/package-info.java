/** A kernel's code as the stitcher walks it: read lazily, so that only what ran is ever disassembled. */
package dev.wavesmith.sqtt.code;
