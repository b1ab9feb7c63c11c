package dev.wavesmith.check.equivalence;

/**
 * What may be assumed of LDS accesses with the same address register and disjoint offsets. They are apart in each lane,
 * yet one lane may read what its neighbour has just written: a wave needs no barrier for that.
 */
public enum Lanes {
    /** Such accesses may alias, unless the way that the address was computed keeps the lanes apart. */
    MAY_SHARE,
    /** The author promises that lanes pass data through LDS only across barriers. */
    INDEPENDENT
}
