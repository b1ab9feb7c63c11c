/** The dataflow framework that all passes share, and the analyses that several of them need. */
package dev.wavesmith.opt.flow;
