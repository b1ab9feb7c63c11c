package dev.wavesmith.analysis.regions;

import dev.wavesmith.markers.AddressTrace;
import dev.wavesmith.markers.AddressTrace.Space;
import dev.wavesmith.markers.Marker;
import java.util.Arrays;

/**
 * What one traced access cost, summed over the times that a wave made it. The unit is cache lines for global memory and
 * buffers, and passes over the banks for LDS.
 */
public final class AccessTally {
    /** Taken for code from AMD's pass, which does not record how wide an access is. */
    private static final int ASSUMED_BYTES = 4;
    /** Wider accesses become several instructions; the first stands for them in LDS. */
    private static final int WIDEST_INSTRUCTION = 16;

    private final Marker marker;
    private final AddressTrace trace;
    private final MemoryModel model;
    private final int bytes;
    private long count;
    private long lanes;
    private long used;
    private long ideal;
    private long worst;

    AccessTally(Marker marker, AddressTrace trace, MemoryModel model) {
        this.marker = marker;
        this.trace = trace;
        this.model = model;
        this.bytes = marker.accessBytes() > 0 ? marker.accessBytes() : ASSUMED_BYTES;
    }

    public Marker marker() {
        return marker;
    }

    public AddressTrace trace() {
        return trace;
    }

    public long count() {
        return count;
    }

    /** The active lanes of all its runs. */
    public long lanes() {
        return lanes;
    }

    /** The lines or passes that it took. */
    public long used() {
        return used;
    }

    /** The lines that the same bytes would fill, or the passes that it would take without conflicts. */
    public long ideal() {
        return ideal;
    }

    /** The most lines or passes that one run took. */
    public long worst() {
        return worst;
    }

    /** {@code scratch} has room for a number for each lane. */
    void addRun(int[] payload, long[] scratch) {
        long active = trace.activeLanes(payload);
        long before = used;
        count++;
        lanes += Long.bitCount(active);
        if (trace.space() == Space.LDS) countPasses(payload, active, scratch);
        else if (trace.space() != Space.PERMUTE) countLines(scratch, sortedAddresses(payload, active, scratch));
        worst = Math.max(worst, used - before);
    }

    void add(AccessTally other) {
        count += other.count;
        lanes += other.lanes;
        used += other.used;
        ideal += other.ideal;
        worst = Math.max(worst, other.worst);
    }

    private int sortedAddresses(int[] payload, long lanesToTake, long[] addresses) {
        int size = 0;
        for (long rest = lanesToTake; rest != 0; rest &= rest - 1) {
            addresses[size++] = trace.address(payload, Long.numberOfTrailingZeros(rest));
        }
        Arrays.sort(addresses, 0, size);
        return size;
    }

    private void countLines(long[] addresses, int size) {
        int shift = Integer.numberOfTrailingZeros(model.lineBytes());
        long distinctBytes = 0;
        for (int i = 0; i < size; i++) {
            long end = addresses[i] + bytes;
            long start = i == 0 ? addresses[0] : Math.max(addresses[i], addresses[i - 1] + bytes);
            if (start >= end) continue;
            boolean sharesLine = i > 0 && start >> shift == (addresses[i - 1] + bytes - 1) >> shift;
            distinctBytes += end - start;
            used += ((end - 1) >> shift) - (start >> shift) + (sharesLine ? 0 : 1);
        }
        ideal += Math.ceilDiv(distinctBytes, model.lineBytes());
    }

    /** A phase takes as many passes as its busiest bank has words. Lanes share a word, except in an atomic. */
    private void countPasses(int[] payload, long active, long[] addresses) {
        int width = Math.min(bytes, WIDEST_INSTRUCTION);
        boolean atomic = trace.operation().equals("atomic");
        MemoryModel.Phases phases = model.phases(trace.operation().equals("load"), width);
        byte[] words = new byte[MemoryModel.MOST_BANKS];
        for (long phase : phases.lanes) {
            int size = sortedAddresses(payload, active & phase, addresses);
            if (size == 0) continue;
            Arrays.fill(words, (byte) 0);
            int passes = 0;
            long lastWord = -1;
            for (int i = 0; i < size; i++) {
                long first = addresses[i] / MemoryModel.BANK_BYTES;
                long last = (addresses[i] + width - 1) / MemoryModel.BANK_BYTES;
                for (long word = atomic ? first : Math.max(first, lastWord + 1); word <= last; word++) {
                    passes = Math.max(passes, ++words[(int) (word & phases.banks - 1)]);
                }
                lastWord = last;
            }
            used += passes;
            ideal++;
        }
    }
}
