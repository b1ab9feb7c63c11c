package dev.wavesmith.codeobject.dwarf;

/** A place in the source. {@code file} is an index into the unit's line table. */
record Place(int file, int line, int column, int discriminator) {
    static final Place NOWHERE = new Place(-1, 0, 0, 0);
}
