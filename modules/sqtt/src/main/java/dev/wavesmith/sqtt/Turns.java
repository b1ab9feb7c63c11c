package dev.wavesmith.sqtt;

/** Lets threads through one stage of a pipeline in the order of their tickets. */
final class Turns {
    /** A turn is usually shorter than it takes to wake a sleeping thread. */
    private static final long SPIN_NANOS = 200_000;

    private volatile long serving;
    private volatile boolean closed;

    /** Waits for the ticket's turn. Returns false if the stage was closed instead. */
    boolean await(long ticket) {
        if (serving != ticket) {
            long start = System.nanoTime();
            while (serving != ticket && !closed && System.nanoTime() - start < SPIN_NANOS) Thread.onSpinWait();
            if (serving != ticket) sleepUntil(ticket);
        }
        return !closed;
    }

    synchronized void pass() {
        serving = serving + 1;
        notifyAll();
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private synchronized void sleepUntil(long ticket) {
        boolean interrupted = false;
        while (serving != ticket && !closed) {
            try {
                wait();
            } catch (InterruptedException e) {
                // Leaving the queue would strand the tickets behind this one.
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }
}
