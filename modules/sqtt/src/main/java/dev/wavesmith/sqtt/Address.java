package dev.wavesmith.sqtt;

/** A place in a code object, or with code object 0 an address in memory that no known one holds. */
public record Address(long codeObject, long vaddr) {
    public static final Address UNKNOWN = new Address(0, 0);

    @Override
    public String toString() {
        String hex = "0x" + Long.toHexString(vaddr);
        return codeObject == 0 ? hex : hex + " in code object " + Long.toUnsignedString(codeObject);
    }
}
