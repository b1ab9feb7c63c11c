package dev.wavesmith.synth;

import dev.wavesmith.sqtt.code.CodeImage;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** One synthetic dispatch on the traced unit: its workgroups, and a clock that puts their tokens in order. */
public final class Run {
    private record Action(long time, long order, Runnable work) {}

    final CodeImage code;
    final long loadAddress;
    final long entry;
    final Emitter emitter;

    private final PriorityQueue<Action> actions =
            new PriorityQueue<>(Comparator.comparingLong(Action::time).thenComparingLong(Action::order));
    private long order;
    private boolean losing;

    /** The kernel starts at virtual address {@code entry} of {@code code}, which lies at {@code loadAddress}. */
    public Run(CodeImage code, long loadAddress, long entry, Emitter emitter) {
        this.code = code;
        this.loadAddress = loadAddress;
        this.entry = entry;
        this.emitter = emitter;
    }

    public Family family() {
        return emitter.header().family();
    }

    /**
     * Starts waves that meet at barriers. On gfx9 they go round the four SIMDs, from {@code firstSlot} on each; later
     * only one SIMD is traced, and they take consecutive slots on it.
     */
    public Workgroup workgroup(long time, int firstSlot, int waves, IntFunction<Script> scripts) {
        Workgroup group = new Workgroup(waves);
        for (int wave = 0; wave < waves; wave++) {
            Emitter.Place place = family() == Family.GFX9
                    ? new Emitter.Place(wave % 4, firstSlot + wave / 4)
                    : new Emitter.Place(emitter.header().get(Field.SIMD), firstSlot + wave);
            new Walker(this, group, place, scripts.apply(wave)).start(onTick(time));
        }
        return group;
    }

    /** Drops the waves' tokens from one time up to another, and then says that packets were lost. */
    public void lose(long from, long to) {
        at(from, () -> losing = true);
        at(onTick(to), () -> {
            losing = false;
            emitter.encoder().packetLoss(onTick(to));
        });
    }

    /** Has {@code tokens} write at a time, unless that lies in a loss. */
    public void emit(long time, Consumer<Emitter> tokens) {
        at(time, () -> {
            if (!losing) tokens.accept(emitter);
        });
    }

    /** Runs all waves to their ends. */
    public void finish() {
        while (!actions.isEmpty()) actions.remove().work.run();
    }

    void at(long time, Runnable work) {
        actions.add(new Action(time, order++, work));
    }

    int tick() {
        return emitter.encoder().format().tick();
    }

    long onTick(long time) {
        return Math.ceilDiv(time, tick()) * tick();
    }
}
