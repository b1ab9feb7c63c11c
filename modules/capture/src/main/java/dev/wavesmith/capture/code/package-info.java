/** The code that a capture's waves ran: code objects, or listings where those were not kept. */
package dev.wavesmith.capture.code;
