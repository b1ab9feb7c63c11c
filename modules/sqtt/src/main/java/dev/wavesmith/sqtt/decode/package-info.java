/** The decoder's last stage: it stitches waves to their code, reads the other records, and calls the sink. */
package dev.wavesmith.sqtt.decode;
