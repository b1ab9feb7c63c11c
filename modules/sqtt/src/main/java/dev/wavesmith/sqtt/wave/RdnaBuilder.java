package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.token.Bits;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.Misc;
import dev.wavesmith.sqtt.token.RecentWaves;
import dev.wavesmith.sqtt.token.Timestamps;
import dev.wavesmith.sqtt.token.TokenBatch;
import dev.wavesmith.sqtt.token.TokenFormat;
import dev.wavesmith.sqtt.token.TokenType;
import dev.wavesmith.sqtt.wave.WaveStart.Origin;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands the tokens of gfx10 and later to the waves on the traced SIMD. */
final class RdnaBuilder extends WaveBuilder {
    private static final int SLOTS = 32;
    private static final int VALU = Category.VALU.code();
    private static final int VALU_INST = TokenType.VALU_INST.ordinal();
    private static final int INST = TokenType.INST.ordinal();
    private static final int WAVE_READY = TokenType.WAVE_READY.ordinal();
    private static final int WAVE_START = TokenType.WAVE_START.ordinal();
    private static final int WAVE_END = TokenType.WAVE_END.ordinal();
    private static final int IMM_ONE = TokenType.IMM_ONE.ordinal();

    // Before MI400 these lie alike in all families, and as constants they cost the inner loop nothing.
    private static final Bits VALU_SLOT = Family.GFX12.format().bits(TokenType.VALU_INST, Field.SLOT);
    private static final Bits IMMEDIATE_SLOT = Family.GFX12.format().bits(TokenType.IMM_ONE, Field.SLOT);
    private static final Bits MASK = Family.GFX12.format().bits(TokenType.WAVE_READY, Field.SLOTS);

    private static final int NO_SHORTCUT = 0;
    private static final int IGNORED = -1;

    private final TokenFormat format;
    private final RdnaOps ops;
    private final Timestamps timestamps;
    private final boolean mi400;
    private final boolean passesOtherSimd;
    /** Before gfx12, a WAVE_READY arrives a cycle after the wave became ready. */
    private final int readyLag;

    private final int tracedCu;
    private final int tracedSimd;
    private final Bits valuWave;
    private final Bits instSlot;
    private final Bits instOp;
    private final Bits immediateSlot;

    /** By class of INST token: its cycles above its category, if it makes a record and does nothing else. */
    private final int[] shortcuts;

    private final Bits count;
    private final Bits miscFlags;
    private final WavePlace started;
    private final WavePlace ended;

    private final @Nullable RdnaWave[] waves = new RdnaWave[SLOTS];
    private final RecentWaves recent = new RecentWaves();

    RdnaBuilder(Header header, Set<RecordKind> wanted) {
        super(wanted);
        format = header.family().format();
        ops = new RdnaOps(header);
        timestamps = new Timestamps(format);
        mi400 = header.family() == Family.MI400;
        passesOtherSimd = wanted.contains(RecordKind.OTHER_SIMD);
        readyLag = header.family().atLeast(Family.GFX12) ? 0 : 1;
        tracedCu = new WavePlace(format, TokenType.HEADER).cu(header.word());
        tracedSimd = header.get(Field.SIMD);
        valuWave = format.bits(TokenType.VALU_INST, mi400 ? Field.RECENT : Field.SLOT);
        instSlot = format.bits(TokenType.INST, Field.SLOT);
        instOp = format.bits(TokenType.INST, Field.OP);
        immediateSlot = format.bits(TokenType.IMM_ONE, Field.SLOT);

        shortcuts = new int[(int) instOp.mask() + 1];
        Arrays.setAll(shortcuts, this::shortcut);
        count = format.bits(TokenType.WAVE_START, Field.COUNT);
        miscFlags = format.bits(TokenType.MISC, Field.FLAGS);
        started = new WavePlace(format, TokenType.WAVE_START);
        ended = new WavePlace(format, TokenType.WAVE_END);
    }

    @Override
    void prepare(TokenBatch batch) {
        if (readyLag > 0) batch.moveFirstInCycle(TokenType.WAVE_READY);
    }

    @Override
    int readCommonTokens(TokenBatch batch, int from) {
        if (mi400) return from;
        int index = from;
        for (int size = batch.size(); index < size; index++) {
            int type = batch.typeOrdinal(index);
            long word = batch.word(index);
            long time = batch.time(index);
            RdnaWave wave;
            if (type == VALU_INST) {
                if ((wave = plain(VALU_SLOT.of(word))) == null) break;
                wave.issues(time, VALU, 1);
            } else if (type == INST) {
                int shortcut = shortcuts[instOp.of(word)];
                if (shortcut == IGNORED) continue;
                if (shortcut == NO_SHORTCUT || (wave = plain(instSlot.of(word))) == null) break;
                wave.issues(time, shortcut & 0xFF, shortcut >>> Byte.SIZE);
            } else if (type == WAVE_READY) {
                ready(word, time);
            } else if (type == IMM_ONE && (wave = plain(IMMEDIATE_SLOT.of(word))) != null) {
                wave.waits(time);
            } else if (type == WAVE_START ? !isTraced(started, word) : type == WAVE_END && !isTraced(ended, word)) {
                pass(batch, index);
            } else {
                break;
            }
        }
        return index;
    }

    private int shortcut(int op) {
        if (ops.otherSimdCategory(op) != 0 && !passesOtherSimd) return IGNORED;
        return ops.isPlain(op) ? ops.cycles(op) << Byte.SIZE | ops.category(op) : NO_SHORTCUT;
    }

    @Override
    public void finish() {
        for (int slot = 0; slot < SLOTS; slot++) vacate(slot);
    }

    /** The wave in a slot, if it can take a record with no more ado. */
    private @Nullable RdnaWave plain(int slot) {
        RdnaWave wave = waves[slot];
        return wave == null || wave.isFull() ? null : wave;
    }

    private void valu(long word, long time) {
        int slot = mi400 ? recent.take(valuWave.of(word)) : valuWave.of(word);
        if (slot == RecentWaves.NONE) {
            orphanTokens++;
            return;
        }
        RdnaWave wave = issuer(slot, time);
        if (wave != null) wave.issuesAny(time, VALU, 1);
    }

    private void ready(long word, long time) {
        for (int mask = MASK.of(word); mask != 0; mask &= mask - 1) {
            RdnaWave wave = waves[Integer.numberOfTrailingZeros(mask)];
            if (wave != null) wave.ready(time - readyLag);
        }
    }

    private void immediate(int slot, long time) {
        RdnaWave wave = issuer(slot, time);
        if (wave != null) wave.waitsAny(time);
    }

    /** Returns whether the token is passed on. */
    private boolean inst(long word, long time) {
        int op = instOp.of(word);
        if (ops.otherSimdCategory(op) != 0) return passesOtherSimd;
        int slot = instSlot.of(word);
        if (mi400 && RecentWaves.isMovedBy(op)) recent.moveToFront(slot);
        RdnaWave wave = issuer(slot, time);
        if (wave == null) return false;
        int category = ops.category(op);
        if (category == 0) {
            control(wave, op, time);
        } else if (category == OpenWave.IMMED) {
            wave.waitsAny(time);
        } else {
            wave.issuesAny(time, category, ops.cycles(op));
            if (op == RdnaOps.SET_PC && !wave.isTrapped()) wave.anchors().add(wave.size(), Anchors.UNKNOWN);
        }
        return false;
    }

    private void control(RdnaWave wave, int op, long time) {
        if (op == RdnaOps.TRAP) wave.trap(time);
        else if (op == RdnaOps.RETURN_FROM_TRAP) wave.resume(time);
        else if (mi400 && op == RdnaOps.REPLAY) wave.replay();
        else if (mi400 && op == RdnaOps.LOAD_SCALE) wave.loadScale();
    }

    @Override
    boolean readToken(TokenType type, long word, long time) {
        switch (type) {
            case VALU_INST -> {
                valu(word, time);
                return false;
            }
            case INST -> {
                return inst(word, time);
            }
            case WAVE_READY -> {
                ready(word, time);
                return false;
            }
            case IMM_ONE -> {
                immediate(immediateSlot.of(word), time);
                return false;
            }
            case WAVE_START, WAVE_START_EXT -> {
                if (isTraced(started, word)) start(started.slot(word), ContextSwitch.of(count.of(word)), time);
            }
            case WAVE_END -> {
                if (isTraced(ended, word)) end(ended.slot(word), time);
            }
            case IMMEDIATE -> {
                for (int mask = MASK.of(word); mask != 0; mask &= mask - 1) {
                    immediate(Integer.numberOfTrailingZeros(mask), time);
                }
                return false;
            }
            case NEW_PC -> {
                newPc(
                        format.bits(type, Field.SLOT).of(word),
                        format.bits(type, Field.PC).longOf(word) << 2);
                return false;
            }
            case TIMESTAMP -> {
                if (timestamps.followsLoss(word)) losePackets(time);
            }
            case MISC -> {
                // One without flags only makes time pass.
                if (!miscFlags.isSet(word)) return false;
                misc(word, time);
            }
            default -> {}
        }
        return true;
    }

    private boolean isTraced(WavePlace place, long word) {
        return place.cu(word) == tracedCu && place.simd(word) == tracedSimd;
    }

    private void start(int slot, ContextSwitch step, long time) {
        RdnaWave wave = waves[slot];
        if (step == ContextSwitch.NONE) {
            open(slot, time, Origin.LAUNCH);
            return;
        }
        if (step == ContextSwitch.RESTORE && (wave == null || wave.hasEnded())) wave = open(slot, time, Origin.RESTORE);
        if (wave == null || step == ContextSwitch.OTHER) return;
        wave.contexts++;
        wave.trap(time);
    }

    private void end(int slot, long time) {
        RdnaWave wave = waves[slot];
        if (wave == null || wave.hasEnded()) return;
        wave.complete(time);
        // The address of a last jump may come after the wave's end.
        if (!wave.anchors().awaitsAddress()) vacate(slot);
    }

    private void newPc(int slot, long pc) {
        RdnaWave wave = waves[slot];
        if (wave == null || wave.isTrapped()) return;
        wave.jumpedTo(pc);
    }

    private void misc(long word, long time) {
        if (Misc.PACKET_LOSS.isIn(format, word)) losePackets(time);
        if (!Misc.SAVE_CONTEXT.isIn(format, word)) return;
        for (RdnaWave wave : waves) {
            if (wave != null) wave.suspend();
        }
    }

    private void losePackets(long time) {
        lostPackets = true;
        for (RdnaWave wave : waves) {
            if (wave != null && !wave.hasEnded()) wave.losePackets(time);
        }
    }

    /** The wave in a slot that issues an instruction. After a loss, its start may have been lost. */
    private @Nullable RdnaWave issuer(int slot, long time) {
        RdnaWave wave = waves[slot];
        if (wave != null) return wave;
        if (!lostPackets) {
            orphanTokens++;
            return null;
        }
        wave = open(slot, time, Origin.UNSEEN);
        wave.losePackets(time);
        return wave;
    }

    private RdnaWave open(int slot, long time, Origin origin) {
        vacate(slot);
        RdnaWave wave = new RdnaWave(this, newWave(tracedSimd, slot, time, origin));
        waves[slot] = wave;
        return wave;
    }

    private void vacate(int slot) {
        RdnaWave wave = waves[slot];
        if (wave != null) wave.send();
        waves[slot] = null;
    }
}
