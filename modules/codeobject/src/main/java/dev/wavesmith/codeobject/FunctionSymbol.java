package dev.wavesmith.codeobject;

import dev.wavesmith.codeobject.llvm.Demangler;

/**
 * A kernel or a device function.
 *
 * @param name as in the symbol table, so mangled for C++
 * @param size in bytes. Where the symbol gives none, the function reaches to the next one or to its section's end.
 */
public record FunctionSymbol(String name, long address, long size) {
    /** The C++ declaration, or the name itself if it is not mangled. It is worked out on each call. */
    public String demangledName() {
        return Demangler.demangle(name);
    }

    public long end() {
        return address + size;
    }

    public boolean contains(long at) {
        return at >= address && at < end();
    }
}
