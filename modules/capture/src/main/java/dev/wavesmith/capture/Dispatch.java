package dev.wavesmith.capture;

import dev.wavesmith.capture.code.CodeSet;
import java.util.List;

/**
 * One traced launch of a kernel. Numbers repeat across processes.
 *
 * @param origin its folder, with the process where the file names give one
 * @param traces by shader engine
 * @param unreadable what is wrong with its files that are no traces at all
 */
public record Dispatch(long number, String origin, List<Trace> traces, CodeSet code, List<Finding> unreadable) {}
