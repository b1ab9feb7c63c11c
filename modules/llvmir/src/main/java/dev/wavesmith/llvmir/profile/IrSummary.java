package dev.wavesmith.llvmir.profile;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.llvmir.IrModule;
import dev.wavesmith.llvmir.Metadata;
import dev.wavesmith.llvmir.ModulePatch;
import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.llvmir.Patch;
import dev.wavesmith.llvmir.profile.ProfileSummary.Count;
import dev.wavesmith.llvmir.profile.ProfileSummary.Row;
import dev.wavesmith.llvmir.profile.SummaryFlag.Behavior;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The flag as LLVM metadata: a tuple of key and value pairs, which LLVM reads by position. */
public final class IrSummary {
    static final String FORMAT = "ProfileFormat";
    static final String IS_PARTIAL = "IsPartialProfile";
    static final String PARTIAL_RATIO = "PartialProfileRatio";
    static final String DETAILED = "DetailedSummary";

    private static final String FLAGS = "llvm.module.flags";
    private static final String CONTEXT_SENSITIVE_KEY = "CSProfileSummary";
    /** The flag's value holds pairs, one of which holds a tuple of rows. */
    private static final int DEPTH = 4;

    private IrSummary() {}

    /** Reads {@code ProfileSummary}, or its sibling {@code CSProfileSummary} if {@code contextSensitive} is set. */
    public static SummaryFlag read(IrModule module, boolean contextSensitive, Diagnostics diagnostics) {
        String key = contextSensitive ? CONTEXT_SENSITIVE_KEY : SummaryFlag.KEY;
        Metadata flag = find(module, key).orElseThrow(() -> missing(module, key));
        List<Metadata> parts = flag.elements();
        long behavior = parts.getFirst()
                .constant()
                .map(Operand::integer)
                .orElse(OptionalLong.empty())
                .orElse(0);
        if (parts.size() != 3 || behavior < 1 || behavior > Behavior.values().length) {
            throw new SummaryFault(flag.place(), "expected a behaviour from 1 to 8, a key and a value", flag);
        }
        ProfileSummary summary = new IrSummaryReader(parts.getLast(), diagnostics).read();
        return new SummaryFlag(Behavior.values()[(int) behavior - 1], summary);
    }

    /** Adds the flag to a module, or replaces the one that it has. */
    public static Patch set(IrModule module, SummaryFlag flag) {
        ModulePatch patch = new ModulePatch(module);
        Optional<Metadata> old = find(module, SummaryFlag.KEY);
        String reference = old.isEmpty() ? patch.reserveMetadata() : "";
        String value = patch.reserveMetadata();
        String node = "!{i32 " + number(flag.behavior()) + ", !\"" + SummaryFlag.KEY + "\", " + value + "}";
        if (old.isEmpty()) {
            patch.appendToNamedMetadata(FLAGS, reference);
            patch.defineMetadata(reference, node);
        } else {
            patch.redefineMetadata(old.get(), node);
            patch.removeMetadataOf(old.get(), descendants(old.get()));
        }
        defineSummary(patch, value, flag.summary());
        return patch.finish();
    }

    private static void defineSummary(ModulePatch patch, String reference, ProfileSummary summary) {
        List<String> pairs = new ArrayList<>(List.of(pair(FORMAT, "!\"" + summary.format() + "\"")));
        for (Count count : Count.values()) pairs.add(pair(count.key, "i64 " + summary.get(count)));
        summary.isPartial().ifPresent(partial -> pairs.add(pair(IS_PARTIAL, "i64 " + partial)));
        summary.partialRatio().ifPresent(ratio -> pairs.add(pair(PARTIAL_RATIO, "double " + Ratios.write(ratio))));
        List<String> pairNames = reserve(patch, pairs.size() + 1);
        String detailed = patch.reserveMetadata();
        pairs.add(pair(DETAILED, detailed));
        defineTuple(patch, reference, pairNames, pairs);

        List<String> rows = new ArrayList<>();
        for (Row row : summary.detailed()) {
            rows.add("!{" + narrow(row.cutoff()) + ", i64 " + row.minCount() + ", " + narrow(row.numCounts()) + "}");
        }
        defineTuple(patch, detailed, reserve(patch, rows.size()), rows);
    }

    private static void defineTuple(ModulePatch patch, String reference, List<String> names, List<String> nodes) {
        patch.defineMetadata(reference, "!{" + String.join(", ", names) + "}");
        for (int i = 0; i < names.size(); i++) patch.defineMetadata(names.get(i), nodes.get(i));
    }

    private static List<String> reserve(ModulePatch patch, int count) {
        List<String> names = new ArrayList<>();
        while (names.size() < count) names.add(patch.reserveMetadata());
        return names;
    }

    private static String pair(String key, String value) {
        return "!{!\"" + key + "\", " + value + "}";
    }

    /** LLVM writes these as i32. Flags must be identical to link, so a wider type is used only where it is needed. */
    private static String narrow(long value) {
        return value >>> Integer.SIZE == 0 ? "i32 " + (int) value : "i64 " + value;
    }

    private static int number(Behavior behavior) {
        return List.of(Behavior.values()).indexOf(behavior) + 1;
    }

    private static List<Metadata> descendants(Metadata flag) {
        List<Metadata> all = new ArrayList<>();
        List<Metadata> level = List.of(flag);
        for (int depth = 0; depth < DEPTH; depth++) {
            level = level.stream().flatMap(node -> node.elements().stream()).toList();
            all.addAll(level);
        }
        return all;
    }

    private static Optional<Metadata> find(IrModule module, String key) {
        for (Metadata flag : module.namedMetadata(FLAGS)) {
            List<Metadata> parts = flag.elements();
            if (parts.size() > 1 && parts.get(1).string().orElse("").equals(key)) return Optional.of(flag);
        }
        return Optional.empty();
    }

    private static SummaryFault missing(IrModule module, String key) {
        String cause = "the module has no '" + key + "' flag";
        return find(module, CONTEXT_SENSITIVE_KEY)
                .map(sibling ->
                        new SummaryFault(sibling.place(), cause + "; --context-sensitive reads this one", sibling))
                .orElse(new SummaryFault(module.source().name() + ": " + cause));
    }
}
