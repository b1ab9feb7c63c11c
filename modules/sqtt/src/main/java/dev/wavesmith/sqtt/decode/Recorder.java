package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Event;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceReport.Count;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.code.CodeSource;
import dev.wavesmith.sqtt.token.Bits;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.Layout;
import dev.wavesmith.sqtt.token.Misc;
import dev.wavesmith.sqtt.token.Timestamps;
import dev.wavesmith.sqtt.token.TokenBatch;
import dev.wavesmith.sqtt.token.TokenFormat;
import dev.wavesmith.sqtt.token.TokenReader;
import dev.wavesmith.sqtt.token.TokenType;
import dev.wavesmith.sqtt.wave.Outbox;
import dev.wavesmith.sqtt.wave.RdnaOps;
import dev.wavesmith.sqtt.wave.WaveBuilder;
import dev.wavesmith.sqtt.wave.WavePart;
import dev.wavesmith.sqtt.wave.WavePlace;
import dev.wavesmith.sqtt.wave.WaveStart;
import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Goes through an outbox in order, and hands each token and each part of a wave to the class that reads it. */
public final class Recorder {
    /** The kind of REG_INIT token that launches a kernel, if bit 0 of its data is set. */
    public static final int DISPATCH_KIND = 2;

    private static final int CS_PARTIAL_FLUSH = 0x07;

    private final Header header;
    private final TokenFormat format;
    private final TraceSink sink;
    private final Set<RecordKind> wanted = EnumSet.noneOf(RecordKind.class);
    private final Misc[] heeded;
    private final int tracedCu;
    private final TraceReport report = new TraceReport();
    private final Timestamps timestamps;
    private final ComputeRegisters registers = new ComputeRegisters();
    private final UserData userData = new UserData();
    private final LoadMap loads;
    private final Occupancy occupancy;
    private final PerfSamples perf;
    private final RealtimeSamples realtime;
    private final ShaderDataFields longData;
    private final ShaderDataFields shortData;
    private final WaveDelivery waves;
    private @Nullable RdnaOps ops;

    private record ShaderDataFields(WavePlace place, Bits data, Bits invalid, Bits privileged, int flags) {
        ShaderDataFields(TokenFormat format, TokenType type, int flags) {
            this(
                    new WavePlace(format, type),
                    format.bits(type, Field.DATA),
                    format.bits(type, Field.INVALID),
                    format.bits(type, Field.PRIVILEGED),
                    flags);
        }
    }

    public Recorder(MemorySegment trace, CodeSource code, TraceSink sink) {
        this.header = Header.read(trace);
        this.format = header.family().format();
        this.sink = sink;
        this.wanted.addAll(sink.wants());
        this.heeded = wanted.contains(RecordKind.EVENTS)
                ? EnumSet.complementOf(EnumSet.of(Misc.TIME_RESET)).toArray(Misc[]::new)
                : new Misc[] {Misc.PACKET_LOSS};
        this.tracedCu = new WavePlace(format, TokenType.HEADER).cu(header.word());
        this.timestamps = new Timestamps(format);
        this.loads = new LoadMap(trace, code.loads());
        this.occupancy = new Occupancy(format, registers, loads, sink, report);
        this.perf = new PerfSamples(sink);
        this.realtime = new RealtimeSamples(sink, header.family().atLeast(Family.GFX12));
        this.longData = new ShaderDataFields(format, TokenType.SHADER_DATA, 0);
        this.shortData = new ShaderDataFields(format, TokenType.SHADER_DATA_SHORT, 1);
        this.waves = new WaveDelivery(header, code, loads, sink, report);
    }

    public TraceReport report() {
        return report;
    }

    public void deliver(Outbox outbox) {
        int from = 0;
        for (WavePart part : outbox.parts()) {
            read(outbox.tokens(), from, part.tokensBefore());
            from = part.tokensBefore();
            waves.deliver(part, tracedCu, entryOf(part.start()));
        }
        read(outbox.tokens(), from, outbox.tokens().size());
    }

    public void finish(TokenReader reader, WaveBuilder builder) {
        perf.finish(userData.counterInterval());
        realtime.finish();
        occupancy.finish();
        report.add(Count.ORPHAN_TOKENS, builder.orphanTokens());
        report.add(Count.INVALID_TOKENS, builder.invalidTokens());
        report.add(Count.CUT_TOKENS, reader.isCutOff() ? 1 : 0);
        report.add(Count.SYNTHETIC, userData.isSynthetic() ? 1 : 0);
        report.add(Count.CYCLES, reader.time());
        report.add(Count.REALTIME_HZ, userData.realtimeHz());
        sink.finished(report);
    }

    /** A wave whose start was lost most likely runs the latest kernel; the stitcher will see whether that fits. */
    private long entryOf(WaveStart wave) {
        if (wave.origin() == WaveStart.Origin.UNSEEN) return occupancy.hasLostPackets() ? registers.latestEntry() : 0;
        return occupancy.entry(tracedCu, wave.simd(), wave.slot());
    }

    private void read(TokenBatch tokens, int from, int to) {
        for (int i = from; i < to; i++) {
            long word = tokens.word(i);
            long time = tokens.time(i);
            switch (tokens.type(i)) {
                case WAVE_START, WAVE_START_EXT -> occupancy.start(word, time);
                case WAVE_END -> occupancy.end(word, time);
                case SHADER_DATA -> shaderData(longData, word, time);
                case SHADER_DATA_SHORT -> shaderData(shortData, word, time);
                case TIMESTAMP -> timestamp(word, time);
                default -> rareToken(format.layout(tokens.type(i)), word, time);
            }
        }
    }

    private void rareToken(Layout layout, long word, long time) {
        switch (layout.type()) {
            case REG, REG_CS, REG_CS_PRIV -> {
                RegisterWrite write = RegisterWrite.of(header.family(), layout, word);
                if (write != null) register(write, time);
            }
            case REG_INIT -> {
                boolean launches = layout.bits(Field.KIND).of(word) == DISPATCH_KIND
                        && (layout.bits(Field.DATA).of(word) & 1) != 0;
                if (launches)
                    dispatch(
                            time,
                            RegisterWrite.queue(
                                    layout.bits(Field.ME).of(word),
                                    layout.bits(Field.PIPE).of(word)));
            }
            case EVENT -> {
                if (!layout.has(Field.KIND)) return;
                signal(
                        time,
                        eventName(layout.bits(Field.KIND).of(word)),
                        layout.bits(Field.ME).of(word),
                        layout.bits(Field.PIPE).of(word));
            }
            case MISC -> {
                for (Misc said : heeded) {
                    if (said.isIn(format, word)) misc(said, time);
                }
            }
            case PERF -> perf.accept(word, time, userData.counterInterval());
            case INST -> otherSimd(layout.bits(Field.OP).of(word), time);
            default -> report.add(Count.INVALID_TOKENS, 1);
        }
    }

    private void shaderData(ShaderDataFields fields, long word, long time) {
        if (fields.invalid.isSet(word)) return;
        WavePlace at = fields.place;
        int flags = fields.flags | (fields.privileged.isSet(word) ? 2 : 0);
        sink.shaderData(time, at.cu(word), at.simd(word), at.slot(word), fields.data.of(word), flags);
    }

    private void timestamp(long word, long time) {
        if (timestamps.isDamaged(word)) report.add(Count.INVALID_TOKENS, 1);
        if (timestamps.followsLoss(word)) misc(Misc.PACKET_LOSS, time);
        long clock = timestamps.realtime(word);
        if (clock != 0 && wanted.contains(RecordKind.REALTIME)) realtime.sample(time, clock);
    }

    private void misc(Misc said, long time) {
        if (said == Misc.PACKET_LOSS) {
            report.add(Count.PACKET_LOSSES, 1);
            occupancy.losePackets();
        }
        signal(time, said.name().toLowerCase(Locale.ROOT), 0, 0);
    }

    private void register(RegisterWrite write, long time) {
        if (write.compute()) registers.apply(write);
        if (header.family() == Family.GFX9) gfx9Register(write, time);
        UserData.Change change = userData.accept(write);
        Load load = change == null ? null : loads.apply(change);
        if (change != null && load != null) event(new Event.CodeObjectChange(time, load, change.loaded()));
    }

    /** gfx9 says with registers what later families have tokens for. */
    private void gfx9Register(RegisterWrite write, long time) {
        if (!write.compute()) {
            boolean isClock = write.register() == RegisterWrite.USERDATA3 && userData.isEnabled();
            if (isClock && wanted.contains(RecordKind.REALTIME)) realtime.userData(time, write.data());
        } else if (write.register() == ComputeRegisters.DISPATCH_INITIATOR && (write.data() & 1) != 0) {
            dispatch(time, write.queue());
        } else if (write.register() == ComputeRegisters.NOWHERE && write.data() == CS_PARTIAL_FLUSH) {
            signal(time, eventName(CS_PARTIAL_FLUSH), write.me(), write.pipe());
        }
    }

    private void otherSimd(int op, long time) {
        if (ops == null) ops = new RdnaOps(header);
        sink.otherSimd(time, tracedCu, Category.of(ops.otherSimdCategory(op)), ops.cycles(op));
    }

    private void dispatch(long time, int queue) {
        if (wanted.contains(RecordKind.EVENTS)) {
            sink.event(registers.dispatch(time, queue, loads.resolve(registers.entry(queue))));
        }
    }

    private void signal(long time, String name, int me, int pipe) {
        event(new Event.Signal(time, name, me, pipe));
    }

    private void event(Event event) {
        if (wanted.contains(RecordKind.EVENTS)) sink.event(event);
    }

    private static String eventName(int id) {
        return switch (id) {
            case 0x04, 0x06, 0x14, 0x16 -> "cache_flush";
            case CS_PARTIAL_FLUSH -> "cs_partial_flush";
            case 0x28 -> "bottom_of_pipe";
            case 0x36 -> "trace_flush";
            default -> "event_" + id;
        };
    }
}
