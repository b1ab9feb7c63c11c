/**
 * Reads 64-bit little-endian ELF files in place. Only the section headers are read on opening, and only the fields that
 * are needed are trusted, as hand-made code objects leave the others blank.
 */
package dev.wavesmith.codeobject.elf;
