package dev.wavesmith.codeobject.dwarf;

/**
 * One level of an inline stack: a place in the source, and the function that it lies in. What the debug information
 * does not say is empty or 0.
 *
 * @param function the plain name, such as {@code load_tile<128>}
 * @param linkageName the mangled name, or the plain one if the function has no other
 * @param functionLine the line on which the function is declared
 * @param file the path, joined with the directory of the compilation
 * @param line of the instruction in the innermost frame, and of the call in the others
 */
public record SourceFrame(
        String function, String linkageName, int functionLine, String file, int line, int column, int discriminator) {}
