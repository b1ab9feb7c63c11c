package dev.wavesmith.iree.row;

import dev.wavesmith.base.Parallel;
import dev.wavesmith.base.TextBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.BiConsumer;

/**
 * Threads that each format a part, wait for their turn, and then write it themselves. Handing the text to one writing
 * thread would move it between the cores' caches, which costs as much as a second core gains.
 */
final class Relay<P> {
    private static final int SPINS = 2000;
    private static final long ABANDONED = Long.MAX_VALUE;

    private final Iterator<P> parts;
    private final BiConsumer<P, Printer> print;
    private final TextBuffer out;
    private long taken;
    private volatile long turn;

    Relay(Iterator<P> parts, BiConsumer<P, Printer> print, TextBuffer out) {
        this.parts = parts;
        this.print = print;
        this.out = out;
    }

    void run(int threads, boolean json) {
        Parallel.map(Collections.nCopies(threads, json), threads, this::work);
    }

    private Printer work(boolean json) {
        Printer printer = new Printer(new TextBuffer(), json, 1);
        while (true) {
            P part;
            long ticket;
            synchronized (parts) {
                if (turn == ABANDONED || !parts.hasNext()) return printer;
                part = parts.next();
                ticket = taken++;
            }
            boolean printed = false;
            try {
                print.accept(part, printer);
                printed = true;
            } finally {
                deliver(printer.buffer(), ticket, printed);
            }
        }
    }

    /** After a part that met a fault, or whose writing failed, nothing more is written. */
    private void deliver(TextBuffer text, long ticket, boolean whole) {
        for (int spin = 0; spin < SPINS && turn < ticket; spin++) Thread.onSpinWait();
        synchronized (this) {
            long next = ABANDONED;
            try {
                while (turn < ticket) wait();
                if (turn == ticket) out.append(text);
                if (turn == ticket && whole) next = ticket + 1;
                text.clear();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                turn = next;
                notifyAll();
            }
        }
    }
}
