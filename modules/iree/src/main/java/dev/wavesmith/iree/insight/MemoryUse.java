package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.MemoryOperation;
import dev.wavesmith.ireeprof.MemoryOperation.Lifetime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The memory that one device holds in one layer. Events count in the order of the file, as in {@code iree memory}. */
public final class MemoryUse {
    /** Hears of each change in the bytes that are live. Times are the host's. */
    @FunctionalInterface
    public interface Steps {
        void step(long device, Lifetime layer, long time, long bytes);
    }

    /**
     * An allocation.
     *
     * @param order its place among the layer's allocations
     */
    public record Block(long id, long bytes, long time, long submission, long pool, long order) {}

    /** The live blocks with one id, newest first. Pools may each count their own ids. */
    private record Chain(Block block, @Nullable Chain older) {}

    private final long device;
    private final Lifetime layer;
    private final Map<Long, Chain> live = new HashMap<>();
    /** The blocks that were live at the peak, and have been freed since. */
    private final List<Block> freedSincePeak = new ArrayList<>();

    private final KeyTable countsBySize = new KeyTable(2);
    private @Nullable Block peakBlock;
    private long firstTime = Long.MAX_VALUE;
    private long allocations;
    private long anonymous;
    private long waits;
    private long bytes;
    private long peak;

    private MemoryUse(long device, Lifetime layer) {
        this.device = device;
        this.layer = layer;
    }

    /** The use of each device and layer in which something was allocated. */
    public static List<MemoryUse> of(Bundle bundle, Steps steps) {
        Groups<MemoryUse> uses = new Groups<>();
        for (Cursor event = bundle.cursor(Content.MEMORY_EVENTS); event.next(); ) {
            MemoryOperation operation = MemoryOperation.of(event);
            Lifetime layer = operation.lifetime();
            if (layer == null) continue;
            long device = event.get(MemoryEvent.DEVICE);
            MemoryUse use = uses.get(layer.code(), device);
            if (use == null) use = uses.put(layer.code(), device, 0, 0, new MemoryUse(device, layer));
            long before = use.bytes;
            if (operation.opens(event)) use.open(event);
            else if (operation.closes()) use.close(event);
            else if (operation == MemoryOperation.POOL_WAIT) use.waits++;
            if (use.bytes != before) steps.step(device, layer, event.get(MemoryEvent.TIME), use.bytes);
        }
        List<MemoryUse> all = new ArrayList<>(uses.values());
        all.removeIf(use -> use.allocations == 0);
        all.sort((a, b) -> a.device != b.device ? Long.compare(a.device, b.device) : a.layer.compareTo(b.layer));
        return all;
    }

    public long device() {
        return device;
    }

    public Lifetime layer() {
        return layer;
    }

    /** Whether the program asked for this memory. Slabs and reservations are what a pool makes of its requests. */
    public boolean isRequested() {
        return layer != Lifetime.SLAB && layer != Lifetime.POOL_RESERVATION;
    }

    public long allocations() {
        return allocations;
    }

    public long peak() {
        return peak;
    }

    /** When the peak was first reached. */
    public long peakTime() {
        return peakBlock == null ? firstTime : peakBlock.time();
    }

    /** Largest first. Their sizes add up to the peak, unless some allocations are {@link #anonymous}. */
    public List<Block> liveAtPeak() {
        List<Block> blocks = liveAtEnd();
        blocks.removeIf(block -> !isOfPeak(block));
        blocks.addAll(freedSincePeak);
        blocks.sort(MemoryUse::largerFirst);
        return blocks;
    }

    /** Largest first. */
    public List<Block> liveAtEnd() {
        List<Block> blocks = new ArrayList<>();
        for (Chain newest : live.values()) {
            for (Chain link = newest; link != null; link = link.older()) blocks.add(link.block());
        }
        blocks.sort(MemoryUse::largerFirst);
        return blocks;
    }

    public long bytesAtEnd() {
        return bytes;
    }

    /** How many allocations have no id, as on local-sync, which does not record their ends either. */
    public long anonymous() {
        return anonymous;
    }

    /** How often a reservation had to wait for memory. */
    long waits() {
        return waits;
    }

    long firstTime() {
        return firstTime;
    }

    /** The number of allocations of each size. */
    SortedMap<Long, Long> sizes() {
        SortedMap<Long, Long> sizes = new TreeMap<>();
        for (int row = 0; row < countsBySize.size(); row++)
            sizes.put(countsBySize.get(row, 0), countsBySize.get(row, 1));
        return sizes;
    }

    private void open(Entry event) {
        Block block = new Block(
                event.get(MemoryEvent.ALLOCATION),
                event.get(MemoryEvent.LENGTH),
                event.get(MemoryEvent.TIME),
                event.get(MemoryEvent.SUBMISSION),
                event.get(MemoryEvent.POOL),
                allocations++);
        if (block.id() == 0) anonymous++;
        else live.put(block.id(), new Chain(block, live.get(block.id())));
        int size = countsBySize.add(0, block.bytes(), 0, 0);
        countsBySize.set(size, 0, block.bytes());
        countsBySize.set(size, 1, countsBySize.get(size, 1) + 1);
        firstTime = Math.min(firstTime, block.time());
        bytes += block.bytes();
        if (bytes <= peak) return;
        peak = bytes;
        peakBlock = block;
        freedSincePeak.clear();
    }

    /** The end of a block whose start was not recorded changes nothing. An event that names no pool fits any. */
    private void close(Entry event) {
        long id = event.get(MemoryEvent.ALLOCATION);
        long pool = event.get(MemoryEvent.POOL);
        if (id == 0 && anonymous > 0) bytes -= Math.min(bytes, event.get(MemoryEvent.LENGTH));
        Chain passed = null;
        Chain link = live.remove(id);
        for (; link != null && pool != 0 && link.block().pool() != pool; link = link.older()) {
            passed = new Chain(link.block(), passed);
        }
        if (link != null) {
            bytes -= link.block().bytes();
            if (isOfPeak(link.block())) freedSincePeak.add(link.block());
            link = link.older();
        }
        for (; passed != null; passed = passed.older()) link = new Chain(passed.block(), link);
        if (link != null) live.put(id, link);
    }

    private boolean isOfPeak(Block block) {
        return peakBlock != null && block.order() <= peakBlock.order();
    }

    private static int largerFirst(Block a, Block b) {
        return a.bytes() != b.bytes() ? Long.compare(b.bytes(), a.bytes()) : Long.compare(a.order(), b.order());
    }
}
