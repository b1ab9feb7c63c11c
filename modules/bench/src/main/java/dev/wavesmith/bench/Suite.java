package dev.wavesmith.bench;

import java.io.IOException;

/** The benchmarks of one part of the product. */
@FunctionalInterface
interface Suite {
    void run(Bench bench) throws IOException;
}
