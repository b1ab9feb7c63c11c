package dev.wavesmith.timing;

import dev.wavesmith.base.Glob;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.TargetRanges;
import java.util.ArrayList;
import java.util.List;

/** One target's rows of {@code matrix.txt}, whose header explains the columns. */
final class MatrixTable {
    private static final int CYCLES_PER_PASS = 4;
    private static final int UNSTATED = -1;

    /** Cycles that are not stated come from the passes, and blocking that is not stated lasts throughout. */
    record Row(Glob mnemonics, int statedCycles, int statedBlocking, int issueSlots) {
        int cycles(int passes) {
            return statedCycles == UNSTATED ? passes * CYCLES_PER_PASS : statedCycles;
        }

        int blocking(int cycles) {
            return statedBlocking == UNSTATED ? cycles : Math.min(statedBlocking, cycles);
        }
    }

    private final List<Row> rows = new ArrayList<>();

    MatrixTable(Target target) {
        for (List<String> words : TableFile.rows("matrix.txt")) {
            if (!TargetRanges.contain(words.get(1), target)) continue;
            rows.add(new Row(new Glob(words.get(0)), number(words.get(2)), number(words.get(3)), number(words.get(4))));
        }
    }

    Row row(Opcode matrix) {
        for (Row row : rows) {
            if (row.mnemonics().matches(matrix.mnemonic())) return row;
        }
        throw new IllegalArgumentException("no matrix timing for " + matrix);
    }

    private static int number(String word) {
        return Character.isDigit(word.charAt(0)) ? Integer.parseInt(word) : UNSTATED;
    }
}
