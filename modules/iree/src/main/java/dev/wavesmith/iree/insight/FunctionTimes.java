package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Distribution;

/** The dispatches of the functions of one name on one device. */
public final class FunctionTimes {
    private final long device;
    private final String name;
    private final Distribution time = new Distribution();
    private final Distribution work = new Distribution();
    private long slowestStart;
    private long slowestSubmission;

    FunctionTimes(long device, String name) {
        this.device = device;
        this.name = name;
    }

    public long device() {
        return device;
    }

    public String name() {
        return name;
    }

    /** From each dispatch's start to its end. */
    public Distribution time() {
        return time;
    }

    /** The time of all workers together in each dispatch. Only CPU drivers record it. */
    public Distribution work() {
        return work;
    }

    public long slowestStart() {
        return slowestStart;
    }

    long slowestSubmission() {
        return slowestSubmission;
    }

    void add(Spans.View dispatch) {
        long duration = dispatch.duration();
        if (duration > time.max() || time.count() == 0) {
            slowestStart = dispatch.start();
            slowestSubmission = dispatch.submission();
        }
        time.add(duration);
        if (dispatch.work() >= 0) work.add(dispatch.work());
    }
}
