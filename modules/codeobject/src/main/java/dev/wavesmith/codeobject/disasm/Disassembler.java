package dev.wavesmith.codeobject.disasm;

import dev.wavesmith.codeobject.disasm.MachineInstruction.Reading;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Target;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Decodes one instruction at a time, for one target and wave size. It is thread-safe, and never fails on any bytes. */
public final class Disassembler {
    private static final Map<String, Disassembler> OPENED = new HashMap<>();

    // Source operands that are small integers.
    private static final int ZERO = 128;
    private static final int PLUS_64 = 192;
    private static final int MINUS_16 = 208;

    private final Target target;
    private final Opcodes opcodes;
    private final @Nullable TolerantReader reader;

    private Disassembler(Target target, @Nullable TolerantReader reader) {
        this.target = target;
        this.opcodes = Opcodes.of(target);
        this.reader = reader;
    }

    /** The disassembler for a target. The first call loads libLLVM. */
    public static synchronized Disassembler of(Target target, int waveSize) {
        String features = Features.of(target, waveSize);
        Disassembler opened = OPENED.get(target + features);
        if (opened == null) {
            Optional<LibLlvm> library = LibLlvm.forTarget(target);
            opened = library.isPresent()
                    ? new Disassembler(target, new TolerantReader(library.get(), target, features))
                    : withoutLlvm(target);
            OPENED.put(target + features, opened);
        }
        return opened;
    }

    /** A disassembler that gives lengths, kinds, branch targets and raw words, as it does where no libLLVM loads. */
    public static Disassembler withoutLlvm(Target target) {
        return new Disassembler(target, null);
    }

    /** Says why every instruction is shown as raw words, if that is so, and how to mend it. */
    public Optional<String> limitation() {
        return reader == null ? Optional.of(LibLlvm.whyMissing(target)) : Optional.empty();
    }

    /**
     * Decodes the instruction that starts at {@code words[index]}.
     *
     * @param address where that word is loaded
     */
    public MachineInstruction decode(int[] words, int index, long address) {
        int available = Math.min(words.length - index, Lengths.MAX_WORDS);
        int[] window = new int[Lengths.MAX_WORDS];
        System.arraycopy(words, index, window, 0, available);
        return decodeWindow(window, available, address);
    }

    /** Decodes the instruction at a byte offset of little-endian {@code code}, which has a whole word there. */
    public MachineInstruction decode(ByteBuffer code, int offset, long address) {
        int available = Math.min((code.limit() - offset) / Integer.BYTES, Lengths.MAX_WORDS);
        int[] window = new int[Lengths.MAX_WORDS];
        for (int i = 0; i < available; i++) window[i] = code.getInt(offset + i * Integer.BYTES);
        return decodeWindow(window, available, address);
    }

    /** Writes words as an assembler directive. */
    public static String rawText(int[] words, int index, int count) {
        StringBuilder text = new StringBuilder(".long ");
        for (int i = 0; i < count; i++) {
            text.append(i == 0 ? "0x" : ", 0x").append(HexFormat.of().toHexDigits(words[index + i]));
        }
        return text.toString();
    }

    private MachineInstruction decodeWindow(int[] words, int available, long address) {
        Family family = Family.of(target.generation(), words[0]);
        if (family == null) {
            return new MachineInstruction(
                    address, Integer.BYTES, rawText(words, 0, 1), "", null, Reading.RAW, OptionalLong.empty());
        }
        int length = Math.min(Lengths.of(target.generation(), family, words), available);
        Decoded decoded = reader == null ? null : reader.read(family.encoding(), words, length);
        if (decoded == null) decoded = new Decoded(rawText(words, 0, length), length, Reading.RAW);

        String mnemonic = mnemonic(decoded, family, words);
        Opcode opcode = mnemonic.isEmpty() ? null : opcodes.find(mnemonic);
        Kind kind = opcode == null ? family.kind() : opcode.kind();
        int size = decoded.words() * Integer.BYTES;
        OptionalLong branchTarget = branchTarget(address + size, mnemonic, family.encoding(), words);
        return new MachineInstruction(address, size, decoded.text(), mnemonic, kind, decoded.reading(), branchTarget);
    }

    private String mnemonic(Decoded decoded, Family family, int[] words) {
        if (decoded.reading() == Reading.RAW) {
            String known = ControlOpcodes.mnemonic(target.generation(), family.encoding(), words);
            return known == null ? "" : known;
        }
        int space = decoded.text().indexOf(' ');
        return space < 0 ? decoded.text() : decoded.text().substring(0, space);
    }

    private static OptionalLong branchTarget(long next, String mnemonic, Encoding encoding, int[] words) {
        if (encoding == Encoding.SOP1 && mnemonic.equals("s_add_pc_i64")) return addConstant(next, words);
        boolean direct = (encoding == Encoding.SOPP || encoding == Encoding.SOPK)
                && (mnemonic.contains("branch")
                        || mnemonic.startsWith("s_call_")
                        || mnemonic.startsWith("s_subvector_loop_"));
        return direct ? OptionalLong.of(next + (short) words[0] * (long) Integer.BYTES) : OptionalLong.empty();
    }

    private static OptionalLong addConstant(long next, int[] words) {
        int source = Field.SSRC0.of(words);
        if (source == Lengths.LITERAL) return OptionalLong.of(next + words[1]);
        if (source == Lengths.LITERAL64) {
            return OptionalLong.of(next + ((long) words[2] << Integer.SIZE | Integer.toUnsignedLong(words[1])));
        }
        if (source < ZERO || source > MINUS_16) return OptionalLong.empty();
        return OptionalLong.of(next + (source <= PLUS_64 ? source - ZERO : PLUS_64 - source));
    }
}
