/** The passes that know TensileLite's kernels by their labels and symbols, and change what they do on request. */
package dev.wavesmith.opt.tensile;
