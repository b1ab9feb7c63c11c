/** Lays out captures on Perfetto's tracks. A thread trace counts cycles, each of which is shown as a nanosecond. */
package dev.wavesmith.export.perfetto;
