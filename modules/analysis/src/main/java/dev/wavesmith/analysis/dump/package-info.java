/** A capture's records as tables, streamed. */
package dev.wavesmith.analysis.dump;
