package dev.wavesmith.analysis.replay;

/**
 * A wait, and an operation that it waited for.
 *
 * @param count how often it did
 * @param cycles those of the wait that are charged to the operation
 * @param lead the cycles from the operation's issue to the start of the wait, summed
 */
public record WaitLink(Executed waiter, Executed operation, long count, long cycles, long exposed, long lead) {
    public Cause cause() {
        return operation.blame();
    }

    public long meanLead() {
        return lead / count;
    }
}
