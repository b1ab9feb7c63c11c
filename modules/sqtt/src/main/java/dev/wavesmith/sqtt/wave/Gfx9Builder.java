package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.token.Bits;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.Misc;
import dev.wavesmith.sqtt.token.TokenBatch;
import dev.wavesmith.sqtt.token.TokenFormat;
import dev.wavesmith.sqtt.token.TokenType;
import dev.wavesmith.sqtt.wave.Gfx9Wave.Mode;
import dev.wavesmith.sqtt.wave.WaveStart.Origin;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands gfx9's tokens to the waves on the four SIMDs of the traced compute unit. */
public final class Gfx9Builder extends WaveBuilder {
    // A slot's two bits in an ISSUE token.
    public static final int STALLED = 1;
    public static final int ISSUED = 2;
    public static final int IMMEDIATE = 3;

    private static final int SLOTS = 10;
    private static final int SLOT_BITS = 4;
    /** A wave start that claims more lanes than this announces a context switch. */
    private static final int LANES = 64;

    private static final TokenFormat FORMAT = Family.GFX9.format();
    private static final int ISSUE = TokenType.ISSUE.ordinal();
    private static final int INST = TokenType.INST.ordinal();
    private static final Bits ISSUE_SIMD = FORMAT.bits(TokenType.ISSUE, Field.SIMD);
    private static final Bits ISSUE_SLOTS = FORMAT.bits(TokenType.ISSUE, Field.SLOTS);
    private static final Bits INST_SIMD = FORMAT.bits(TokenType.INST, Field.SIMD);
    private static final Bits INST_SLOT = FORMAT.bits(TokenType.INST, Field.SLOT);
    private static final Bits INST_OP = FORMAT.bits(TokenType.INST, Field.OP);
    private static final WavePlace START = new WavePlace(FORMAT, TokenType.WAVE_START);
    private static final WavePlace END = new WavePlace(FORMAT, TokenType.WAVE_END);
    private static final WavePlace NEW_PC = new WavePlace(FORMAT, TokenType.NEW_PC);
    private static final Bits COUNT = FORMAT.bits(TokenType.WAVE_START, Field.COUNT);
    private static final Bits PC = FORMAT.bits(TokenType.NEW_PC, Field.PC);

    private final int tracedCu;
    private final @Nullable Gfx9Wave[] waves = new Gfx9Wave[4 << SLOT_BITS];
    /** Those that are in no trap or context switch. Each has room for a record. */
    private final @Nullable Gfx9Wave[] running = new Gfx9Wave[waves.length];

    private boolean anyFull;
    /** See {@link Gfx9Wave#classify}. */
    private int phase = 3;

    Gfx9Builder(Header header, Set<RecordKind> wanted) {
        super(wanted);
        tracedCu = header.get(Field.CU);
    }

    @Override
    int readCommonTokens(TokenBatch batch, int from) {
        int guess = phase;
        int index = from;
        for (int size = batch.size(); index < size && !anyFull; index++) {
            int type = batch.typeOrdinal(index);
            long word = batch.word(index);
            if (type == ISSUE) {
                issue(word, batch.time(index));
                continue;
            }
            Gfx9Wave wave = running[index(INST_SIMD.of(word), INST_SLOT.of(word))];
            if (type != INST || wave == null || !wave.expects(INST_OP.of(word))) break;
            guess = wave.classify(batch.time(index), INST_OP.of(word), guess);
        }
        phase = guess;
        if (anyFull) makeRoom();
        return index;
    }

    @Override
    public void finish() {
        for (Gfx9Wave wave : waves) {
            if (wave != null) wave.abandon();
        }
    }

    private void issue(long word, long time) {
        int simd = ISSUE_SIMD.of(word);
        for (int statuses = ISSUE_SLOTS.of(word); statuses != 0; ) {
            int shift = Integer.numberOfTrailingZeros(statuses) & ~1;
            int status = statuses >>> shift & 3;
            statuses ^= status << shift;
            Gfx9Wave wave = running[index(simd, shift >> 1)];
            if (wave == null) continue;
            if (status == ISSUED) wave.issues(time);
            else if (status == STALLED) wave.stalls(time);
            else wave.waits(time);
            if (wave.isFull()) anyFull = true;
        }
    }

    private void inst(long word, long time) {
        int index = index(INST_SIMD.of(word), INST_SLOT.of(word));
        Gfx9Wave wave = waves[index];
        if (wave != null) phase = wave.classifyAny(time, INST_OP.of(word), phase);
        else if (isSlot(INST_SLOT.of(word))) open(INST_SIMD.of(word), INST_SLOT.of(word), time, Origin.UNSEEN);
        update(index);
    }

    /** Sees that each wave has room for its next record. */
    private void makeRoom() {
        for (Gfx9Wave wave : waves) {
            if (wave != null && wave.isFull()) wave.makeRoom();
        }
        anyFull = false;
    }

    private void update(int index) {
        Gfx9Wave wave = waves[index];
        running[index] = wave != null && wave.mode == Mode.RUNNING ? wave : null;
    }

    @Override
    boolean readToken(TokenType type, long word, long time) {
        switch (type) {
            case ISSUE -> {
                issue(word, time);
                makeRoom();
                return false;
            }
            case INST -> {
                inst(word, time);
                return false;
            }
            case WAVE_START -> {
                return isSlot(START.slot(word)) && (START.cu(word) != tracedCu || start(word, time));
            }
            case WAVE_END -> {
                return isSlot(END.slot(word)) && (END.cu(word) != tracedCu || end(word, time));
            }
            case NEW_PC -> {
                Gfx9Wave wave = running[index(NEW_PC.simd(word), NEW_PC.slot(word))];
                if (wave != null) wave.jumpedTo(PC.longOf(word) << 2);
                return false;
            }
            case MISC -> misc(word, time);
            default -> {}
        }
        return true;
    }

    private boolean start(long word, long time) {
        Gfx9Wave wave = waves[index(START.simd(word), START.slot(word))];
        if (COUNT.of(word) > LANES) {
            if (wave != null) wave.switchContext(time);
            makeRoom();
            return false;
        }
        if (wave != null) wave.abandon();
        open(START.simd(word), START.slot(word), time, Origin.LAUNCH);
        return true;
    }

    private boolean end(long word, long time) {
        int index = index(END.simd(word), END.slot(word));
        Gfx9Wave wave = waves[index];
        if (wave == null) return true;
        // A saved wave leaves its slot, and returns to it.
        if (wave.mode == Mode.SAVED || wave.mode == Mode.AWAITING_PC) return false;
        wave.complete(time);
        waves[index] = null;
        update(index);
        return true;
    }

    private void misc(long word, long time) {
        lostPackets |= Misc.PACKET_LOSS.isIn(FORMAT, word);
        for (int index = 0; index < waves.length; index++) {
            Gfx9Wave wave = waves[index];
            if (wave == null) continue;
            if (Misc.PACKET_LOSS.isIn(FORMAT, word)) wave.losePackets(time);
            if (Misc.SAVE_CONTEXT.isIn(FORMAT, word)) wave.mode = Mode.SAVE_REQUESTED;
            update(index);
        }
    }

    private void open(int simd, int slot, long time, Origin origin) {
        Gfx9Wave wave = new Gfx9Wave(this, newWave(simd, slot, time, origin));
        if (origin == Origin.UNSEEN && lostPackets) wave.losePackets(time);
        waves[index(simd, slot)] = wave;
        update(index(simd, slot));
    }

    private boolean isSlot(int slot) {
        if (slot >= SLOTS) invalidTokens++;
        return slot < SLOTS;
    }

    private static int index(int simd, int slot) {
        return simd << SLOT_BITS | slot;
    }
}
