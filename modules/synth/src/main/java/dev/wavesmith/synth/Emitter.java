package dev.wavesmith.synth;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.decode.ComputeRegisters;
import dev.wavesmith.sqtt.decode.Recorder;
import dev.wavesmith.sqtt.decode.RegisterWrite;
import dev.wavesmith.sqtt.decode.UserData;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.RecentWaves;
import dev.wavesmith.sqtt.token.TokenEncoder;
import dev.wavesmith.sqtt.token.TokenType;
import dev.wavesmith.sqtt.wave.Gfx9Builder;
import dev.wavesmith.sqtt.wave.Gfx9Ops;
import dev.wavesmith.sqtt.wave.RdnaOps;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.Map;

/** Says what waves and queues do in the tokens of one family. Calls come in the order of time. */
public final class Emitter implements AutoCloseable {
    /** A wave's place on the traced unit. */
    public record Place(int simd, int slot) {}

    private static final int LANES = 64;
    private static final int LARGEST_SHORT_DATA = 0xFF;

    private final Header header;
    private final TokenEncoder encoder;
    private final boolean gfx9;
    private final RecentWaves recent = new RecentWaves();
    private final Map<Category, Integer> ops = new EnumMap<>(Category.class);

    /** Starts a trace, and marks it as synthetic. */
    public Emitter(Header header, OutputStream out) {
        this.header = header;
        this.encoder = new TokenEncoder(header, out);
        this.gfx9 = header.family() == Family.GFX9;
        userData(0, UserData.ENABLE);
        userData(0, UserData.SYNTHETIC);
    }

    /** For tokens that no other method writes. */
    public TokenEncoder encoder() {
        return encoder;
    }

    public Header header() {
        return header;
    }

    public void load(long time, Load load, boolean beforeTrace) {
        part(time, UserData.Part.SIZE_LOW, load.size());
        part(time, UserData.Part.SIZE_HIGH, load.size() >>> Integer.SIZE);
        part(time, UserData.Part.ADDRESS_LOW, load.address());
        part(time, UserData.Part.ADDRESS_HIGH, load.address() >>> Integer.SIZE);
        part(
                time,
                UserData.Part.COMMIT,
                UserData.SHORT_ID.holding(load.codeObject()) | UserData.BEFORE_TRACE.holding(beforeTrace ? 1 : 0));
    }

    public void unload(long time, long codeObject) {
        part(time, UserData.Part.COMMIT, UserData.SHORT_ID.holding(codeObject) | UserData.UNLOAD.holding(1));
    }

    /** Launches a kernel whose waves start at {@code pc}. */
    public void dispatch(long time, long pc, int workgroupSize) {
        long program = pc >>> ComputeRegisters.PGM_SHIFT;
        compute(time, ComputeRegisters.PGM_LO, (int) program);
        compute(time, ComputeRegisters.PGM_HI, (int) (program >>> Integer.SIZE));
        for (int axis = 0; axis < 3; axis++)
            compute(time, ComputeRegisters.NUM_THREAD_X + axis, axis == 0 ? workgroupSize : 1);
        if (gfx9) compute(time, ComputeRegisters.DISPATCH_INITIATOR, 1);
        else
            encoder.token(TokenType.REG_INIT)
                    .set(Field.KIND, Recorder.DISPATCH_KIND)
                    .set(Field.DATA, 1)
                    .at(time);
    }

    public void start(long time, Place wave) {
        start(time, header.get(Field.CU), wave, LANES);
    }

    /** A wave start on any unit. Its count is the number of lanes, or the code of a context switch. */
    public void start(long time, int cu, Place wave, int count) {
        located(TokenType.WAVE_START, cu, wave).set(Field.COUNT, count).at(time);
    }

    public void end(long time, Place wave) {
        end(time, header.get(Field.CU), wave);
    }

    public void end(long time, int cu, Place wave) {
        located(TokenType.WAVE_END, cu, wave).at(time);
    }

    /** The cycles after a stall begins at which {@link #stalled} is due. */
    public int stallLag() {
        return gfx9 || header.family().atLeast(Family.GFX12) ? 0 : 1;
    }

    public void stalled(long time, Place wave) {
        if (gfx9) status(time, wave, Gfx9Builder.STALLED);
        else
            encoder.token(TokenType.WAVE_READY)
                    .set(Field.SLOTS, 1L << wave.slot)
                    .at(time);
    }

    /** Issues an instruction of this category that takes the least time, or ends a wait. */
    public void issue(long time, Place wave, Category category) {
        if (category == Category.IMMED) {
            if (gfx9) status(time, wave, Gfx9Builder.IMMEDIATE);
            else encoder.token(TokenType.IMM_ONE).set(Field.SLOT, wave.slot).at(time);
        } else if (category == Category.VALU && !gfx9) {
            valu(time, wave);
        } else {
            inst(time, wave, op(category));
        }
    }

    /** Issues an instruction of one of the family's own classes. */
    public void inst(long time, Place wave, int op) {
        if (gfx9) status(time, wave, Gfx9Builder.ISSUED);
        if (header.family() == Family.MI400 && RecentWaves.isMovedBy(op)) recent.moveToFront(wave.slot);
        ofWave(TokenType.INST, wave).set(Field.OP, op).at(time);
    }

    public void jump(long time, Place wave, long pc) {
        inst(time, wave, gfx9 ? Gfx9Ops.SET_PC : RdnaOps.SET_PC);
        newPc(time, wave, pc);
    }

    public void newPc(long time, Place wave, long pc) {
        ofWave(TokenType.NEW_PC, wave).set(Field.PC, pc >>> 2).at(time);
    }

    public void shaderData(long time, Place wave, int value, boolean immediate) {
        shaderData(time, header.get(Field.CU), wave, value, immediate);
    }

    public void shaderData(long time, int cu, Place wave, int value, boolean immediate) {
        TokenType type = immediate ? TokenType.SHADER_DATA_SHORT : TokenType.SHADER_DATA;
        long data = immediate ? value & LARGEST_SHORT_DATA : Integer.toUnsignedLong(value);
        located(type, cu, wave).set(Field.DATA, data).at(time);
    }

    @Override
    public void close() {
        encoder.close();
    }

    private void valu(long time, Place wave) {
        if (header.family() != Family.MI400) {
            encoder.token(TokenType.VALU_INST).set(Field.SLOT, wave.slot).at(time);
            return;
        }
        int code = recent.code(wave.slot, time - encoder.time());
        if (code == RecentWaves.NONE) {
            inst(time, wave, op(Category.VALU));
        } else {
            recent.take(code);
            encoder.token(TokenType.VALU_INST).set(Field.RECENT, code).at(time);
        }
    }

    private int op(Category category) {
        return ops.computeIfAbsent(
                category, _ -> gfx9 ? Gfx9Ops.of(category) : new RdnaOps(header).nearest(category, 1));
    }

    private void status(long time, Place wave, int status) {
        encoder.token(TokenType.ISSUE)
                .set(Field.SIMD, wave.simd)
                .set(Field.SLOTS, (long) status << (2 * wave.slot))
                .at(time);
    }

    private TokenEncoder.Token ofWave(TokenType type, Place wave) {
        return encoder.token(type).set(Field.SLOT, wave.slot).set(Field.SIMD, gfx9 ? wave.simd : 0);
    }

    private TokenEncoder.Token located(TokenType type, int cu, Place wave) {
        return encoder.token(type).set(Field.CU, cu).set(Field.SIMD, wave.simd).set(Field.SLOT, wave.slot);
    }

    private void part(long time, UserData.Part part, long word) {
        userData(time, (int) (UserData.OPCODE.holding(UserData.CODE_OBJECT) | UserData.TYPE.holding(part.ordinal())));
        userData(time, (int) word);
    }

    private void userData(long time, int word) {
        register(encoder.token(TokenType.REG).set(Field.WRITE, gfx9 ? 1 : 0), RegisterWrite.USERDATA2, word)
                .at(time);
    }

    private void compute(long time, int register, int value) {
        TokenEncoder.Token token = gfx9
                ? encoder.token(TokenType.REG_CS)
                : encoder.token(TokenType.REG).set(Field.COMPUTE, 1);
        register(token, register, value).at(time);
    }

    /** All goes through the queue that a wave start calls 0. */
    private TokenEncoder.Token register(TokenEncoder.Token token, int register, int value) {
        return token.set(Field.ME, gfx9 ? 1 : 0)
                .set(Field.REGISTER, register)
                .set(Field.DATA, Integer.toUnsignedLong(value));
    }
}
