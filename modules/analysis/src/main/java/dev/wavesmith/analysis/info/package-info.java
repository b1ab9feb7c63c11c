/** What a capture holds, and whether it is any good. */
package dev.wavesmith.analysis.info;
