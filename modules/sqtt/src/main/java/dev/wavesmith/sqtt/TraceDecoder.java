package dev.wavesmith.sqtt;

import dev.wavesmith.sqtt.code.CodeSource;
import dev.wavesmith.sqtt.decode.Recorder;
import dev.wavesmith.sqtt.token.TokenBatch;
import dev.wavesmith.sqtt.token.TokenReader;
import dev.wavesmith.sqtt.token.TokenType;
import dev.wavesmith.sqtt.wave.Outbox;
import dev.wavesmith.sqtt.wave.WaveBuilder;
import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Decodes one shader engine's trace into a {@link TraceSink}.
 *
 * <p>A trace cannot be cut into independent pieces: its time, its waves and even gfx9's issue phase depend on all that
 * came before. So the work is a pipeline instead: read a batch of tokens, build waves from it, then stitch and deliver
 * them. Each thread takes its batch through all three stages, and waits its turn at each.
 */
public final class TraceDecoder implements Decoding {
    private static final int STAGES = 3;

    /** A batch fits a core's second-level cache. */
    private static final int BATCH_TOKENS = 1 << 14;

    private final TokenReader reader;
    private final WaveBuilder builder;
    private final Recorder recorder;
    private final TraceSink sink;
    private final int batchTokens;

    private final AtomicInteger threads = new AtomicInteger();
    private final AtomicLong tickets = new AtomicLong();
    private final Turns reading = new Turns();
    private final Turns building = new Turns();
    private final Turns delivering = new Turns();
    private volatile long bytesRead;

    /** Throws an {@code InputException} if {@code trace} has no header. */
    public TraceDecoder(MemorySegment trace, CodeSource code, TraceSink sink) {
        Set<RecordKind> wanted = sink.wants();
        reader = new TokenReader(trace, tokensFor(wanted));
        builder = WaveBuilder.of(reader.header(), wanted);
        recorder = new Recorder(trace, code, sink);
        this.sink = sink;
        batchTokens = Math.clamp(trace.byteSize() / 16, 512, BATCH_TOKENS);
    }

    @Override
    public void run() {
        if (threads.incrementAndGet() > STAGES) return;
        boolean failed = true;
        try {
            TokenBatch batch = new TokenBatch(batchTokens);
            Outbox outbox = new Outbox(batch);
            boolean more = true;
            while (more) more = decodeBatch(tickets.getAndIncrement(), batch, outbox);
            failed = false;
        } finally {
            if (failed) {
                reading.close();
                building.close();
                delivering.close();
            }
        }
    }

    @Override
    public TraceReport report() {
        return recorder.report();
    }

    @Override
    public long bytesRead() {
        return bytesRead;
    }

    private boolean decodeBatch(long ticket, TokenBatch batch, Outbox outbox) {
        if (!reading.await(ticket)) return false;
        boolean more = reader.fill(batch);
        bytesRead = reader.bytesRead();
        if (more) reading.pass();
        else reading.close();

        if (!building.await(ticket)) return false;
        builder.build(batch, outbox);
        if (!more) builder.finish();
        building.pass();

        if (!delivering.await(ticket)) return false;
        recorder.deliver(outbox);
        if (!more) recorder.finish(reader, builder);
        delivering.pass();
        sink.catchUp();
        return more;
    }

    private static Set<TokenType> tokensFor(Set<RecordKind> wanted) {
        Set<TokenType> kept = EnumSet.noneOf(TokenType.class);
        for (TokenType type : TokenType.values()) {
            boolean needed = switch (type) {
                case HEADER, NOP, TIME, MEDIUM_TIME, WAVE_ALLOC, ALU_EXEC, VMEM_EXEC -> false;
                case EXEC_POPCOUNT1, EXEC_POPCOUNT3, UTIL_COUNTER, LDS_CONFIG, EVENT_CS, EVENT_GFX1, EVENT_SYNC ->
                    false;
                case PERF -> wanted.contains(RecordKind.PERF);
                case SHADER_DATA, SHADER_DATA_SHORT -> wanted.contains(RecordKind.SHADERDATA);
                case REG_INIT, EVENT -> wanted.contains(RecordKind.EVENTS);
                default -> true;
            };
            if (needed) kept.add(type);
        }
        return kept;
    }
}
