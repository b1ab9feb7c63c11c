package dev.wavesmith.sqtt;

import org.jspecify.annotations.Nullable;

/** A place in a code object, or with code object 0 an address in memory that no known one holds. */
public record Address(long codeObject, long vaddr) {
    public static final Address UNKNOWN = new Address(0, 0);

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Address that && codeObject == that.codeObject && vaddr == that.vaddr;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(31 * codeObject + vaddr);
    }

    @Override
    public String toString() {
        String hex = "0x" + Long.toHexString(vaddr);
        return codeObject == 0 ? hex : hex + " in code object " + Long.toUnsignedString(codeObject);
    }
}
