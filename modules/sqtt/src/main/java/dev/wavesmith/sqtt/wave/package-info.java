/** The decoder's second stage: from tokens to each traced wave's timed records, as yet without addresses. */
package dev.wavesmith.sqtt.wave;
