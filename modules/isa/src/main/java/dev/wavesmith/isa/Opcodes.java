package dev.wavesmith.isa;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The opcodes of one target. A row of the table is parsed when its mnemonic is first asked for. Thread-safe. */
public final class Opcodes {
    /** Marks a row that only names another. */
    public static final String ALIAS = "->";

    private static final List<String> SUFFIXES = List.of("_e64_dpp", "_e32", "_e64", "_dpp", "_sdwa");
    private static final Opcodes[] BY_TARGET = new Opcodes[Target.values().length];

    static {
        for (Target target : Target.values()) BY_TARGET[target.ordinal()] = new Opcodes(target);
    }

    private final Target target;
    private final Map<String, Opcode> known = new ConcurrentHashMap<>();

    private Opcodes(Target target) {
        this.target = target;
    }

    public static Opcodes of(Target target) {
        return BY_TARGET[target.ordinal()];
    }

    /** Drops an encoding suffix such as {@code _e64}. */
    public static String withoutSuffix(String mnemonic) {
        for (String suffix : SUFFIXES) {
            if (mnemonic.endsWith(suffix)) return mnemonic.substring(0, mnemonic.length() - suffix.length());
        }
        return mnemonic;
    }

    /** Finds an opcode by any name that LLVM prints or accepts: with or without a suffix, an alias, in either case. */
    public @Nullable Opcode find(String mnemonic) {
        Opcode opcode = known.get(mnemonic);
        if (opcode != null) return opcode;
        String plain = withoutSuffix(mnemonic.toLowerCase(Locale.ROOT));
        opcode = plain.equals(mnemonic) ? load(plain) : find(plain);
        if (opcode == null) return null;
        Opcode raced = known.putIfAbsent(mnemonic, opcode);
        return raced != null ? raced : opcode;
    }

    /** Every opcode of the target, by mnemonic. */
    public List<Opcode> all() {
        List<Opcode> all = new ArrayList<>();
        for (String mnemonic : Tables.OPCODES.keys()) {
            Opcode opcode = find(mnemonic);
            if (opcode != null && opcode.mnemonic().equals(mnemonic)) all.add(opcode);
        }
        return all;
    }

    private @Nullable Opcode load(String mnemonic) {
        List<String> row = Tables.OPCODES.row(mnemonic, target);
        if (row.isEmpty()) return null;
        if (row.getFirst().equals(ALIAS)) return find(row.get(1));
        OpcodeRow facts = new OpcodeRow(target, mnemonic, row);
        List<String> latency = Tables.LATENCIES.row(facts.schedulingClass(), target);
        return facts.opcode(Integer.parseInt(latency.getFirst()));
    }

    /** Loaded on first use. */
    private static final class Tables {
        static final FactTable OPCODES = FactTable.load("opcodes.tsv");
        static final FactTable LATENCIES = FactTable.load("latencies.tsv");
    }
}
