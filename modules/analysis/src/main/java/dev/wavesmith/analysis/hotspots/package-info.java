/** Where the traced waves' cycles went: totals for each instruction, and groupings of them. */
package dev.wavesmith.analysis.hotspots;
