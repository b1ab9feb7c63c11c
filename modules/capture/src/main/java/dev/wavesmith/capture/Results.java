package dev.wavesmith.capture;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** What decoding a capture gave, in the order of its dispatches and engines. */
public final class Results<S> {
    private final List<Dispatch> dispatches;
    private final List<Decoded<S>> all;
    private final IdentityHashMap<Dispatch, List<Decoded<S>>> byDispatch = new IdentityHashMap<>();

    Results(List<Dispatch> dispatches, List<Decoded<S>> all) {
        this.dispatches = dispatches;
        this.all = all;
        int from = 0;
        for (Dispatch dispatch : dispatches) {
            byDispatch.put(dispatch, all.subList(from, from + dispatch.traces().size()));
            from += dispatch.traces().size();
        }
    }

    public List<Dispatch> dispatches() {
        return dispatches;
    }

    public List<Decoded<S>> traces() {
        return all;
    }

    public List<Decoded<S>> traces(Dispatch dispatch) {
        return byDispatch.getOrDefault(dispatch, List.of());
    }

    public List<S> sinks() {
        List<S> sinks = new ArrayList<>();
        for (Decoded<S> decoded : all) sinks.add(decoded.sink());
        return sinks;
    }

    /** What is wrong with the capture. Show it beside any total. */
    public Health health() {
        List<Finding> findings = new ArrayList<>();
        for (Dispatch dispatch : dispatches) findings.addAll(health(dispatch).findings());
        return new Health(findings);
    }

    public Health health(Dispatch dispatch) {
        return new Health(new Examination(dispatch, traces(dispatch)).findings());
    }
}
