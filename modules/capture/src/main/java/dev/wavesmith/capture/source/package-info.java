/** The forms in which captures lie on disk. */
package dev.wavesmith.capture.source;
