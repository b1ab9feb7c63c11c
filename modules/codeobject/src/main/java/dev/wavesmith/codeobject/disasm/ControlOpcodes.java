package dev.wavesmith.codeobject.disasm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names the scalar instructions that are no plain arithmetic, without LLVM. The facts are in control-opcodes.tsv. */
final class ControlOpcodes {
    private static final int FIRST_OPCODE_COLUMN = 2;
    private static final Map<Integer, String> MNEMONICS = load();

    private ControlOpcodes() {}

    static @Nullable String mnemonic(Generation generation, Encoding encoding, int[] words) {
        return switch (encoding) {
            case SOPP -> MNEMONICS.get(key(generation, encoding, Field.SOPP_OP.of(words)));
            case SOPK -> MNEMONICS.get(key(generation, encoding, Field.SOPK_OP.of(words)));
            case SOP1 -> MNEMONICS.get(key(generation, encoding, Field.SOP1_OP.of(words)));
            default -> null;
        };
    }

    private static int key(Generation generation, Encoding encoding, int opcode) {
        return generation.ordinal() << 16 | encoding.ordinal() << 8 | opcode;
    }

    private static Map<Integer, String> load() {
        Map<Integer, String> mnemonics = new HashMap<>();
        for (String line : table().split("\n", -1)) {
            if (line.isEmpty() || line.startsWith("#")) continue;
            String[] cells = line.split("\t", -1);
            int column = FIRST_OPCODE_COLUMN;
            for (Generation generation : Generation.values()) {
                String opcode = cells[column++];
                if (opcode.equals("-")) continue;
                mnemonics.put(key(generation, Encoding.valueOf(cells[0]), Integer.parseInt(opcode)), cells[1]);
            }
        }
        return mnemonics;
    }

    private static String table() {
        try (InputStream in = ControlOpcodes.class.getResourceAsStream("control-opcodes.tsv")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
