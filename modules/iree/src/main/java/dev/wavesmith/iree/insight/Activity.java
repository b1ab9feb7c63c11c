package dev.wavesmith.iree.insight;

import dev.wavesmith.ireeprof.QueueOperation;
import java.util.Locale;

/** What a device does at some instant. Of several things at once, the first in this list counts. */
public enum Activity {
    DISPATCH("running dispatches", ""),
    TRANSFER("copying, filling, reading or writing", "Keep the data on the device, or move it on a queue of its own."),
    HOST_CALL("in calls to the host", "Move that work out of the queue's chain of waits."),
    BOOKKEEPING("in allocas, deallocas and barriers", "Reuse the buffers from step to step."),
    /** A submission is under way, but none of its dispatches is. */
    SUBMISSION(
            "between the dispatches of a submission", "Fuse the short dispatches, so that there are fewer barriers."),
    NOT_SUBMITTED(
            "idle: the host had not submitted the next work",
            "Submit the next step before waiting for this one, or find what the host does in between."),
    WAITING(
            "idle: the next work waited for a semaphore",
            "See who signals it: `wavesmith iree queue --id=SUBMISSION` lists the operation."),
    LAUNCH(
            "idle: the next work was issued but had not started",
            "Submit fewer, larger command buffers. On a GPU, waits that the device resolves count here too."),
    UNKNOWN("idle, for a reason that was not recorded", "Record queue-events too, to learn why.");

    private final String description;
    private final String advice;

    Activity(String description, String advice) {
        this.description = description;
        this.advice = advice;
    }

    /** The activity of a queue operation as a whole. */
    static Activity of(QueueOperation operation) {
        return switch (operation) {
            case DISPATCH, EXECUTE -> SUBMISSION;
            case COPY, FILL, UPDATE, READ, WRITE -> TRANSFER;
            case HOST_CALL -> HOST_CALL;
            case UNKNOWN, BARRIER, ALLOCA, DEALLOCA -> BOOKKEEPING;
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }

    String advice() {
        return advice;
    }
}
