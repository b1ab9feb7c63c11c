/**
 * The reader of assembly text, in llvm-mc's dialect. {@code Reader} goes through the text once, a statement at a time,
 * and calls itself on what a macro, a repeat or an include expands to. It works on bytes and looks each word up once,
 * in {@code Names}, where the word's meanings as a symbol, macro, mnemonic or register are kept.
 */
package dev.wavesmith.asm.syntax;
