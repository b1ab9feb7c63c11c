package dev.wavesmith.llvmir.profile;

import dev.wavesmith.base.InputException;
import dev.wavesmith.llvmir.Patch;
import dev.wavesmith.llvmir.SourceText;
import dev.wavesmith.llvmir.profile.ProfileSummary.Count;
import dev.wavesmith.llvmir.profile.ProfileSummary.Row;
import dev.wavesmith.llvmir.profile.SummaryFlag.Behavior;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** The flag in MLIR's LLVM dialect: a {@code #llvm.profile_summary} attribute in {@code llvm.module_flags}. */
public final class MlirSummary {
    static final String ATTRIBUTE = "#llvm.profile_summary";
    static final String FORMAT = "format";
    static final String IS_PARTIAL = "is_partial_profile";
    static final String PARTIAL_RATIO = "partial_profile_ratio";
    static final String DETAILED = "detailed_summary";
    static final String CUTOFF = "cut_off";
    static final String MIN_COUNT = "min_count";
    static final String NUM_COUNTS = "num_counts";

    private static final String FLAG = "#llvm.mlir.module_flag";
    private static final String FLAGS = "llvm.module_flags";
    private static final String QUOTED_KEY = '"' + SummaryFlag.KEY + '"';

    /** Where a flag starts, and where its value does. */
    private record Found(int start, String behavior, int value) {}

    private MlirSummary() {}

    /** Reads the flag, or failing that a summary attribute that stands alone. */
    public static SummaryFlag read(SourceText source) {
        Optional<Found> flag = findFlag(source);
        if (flag.isEmpty()) {
            MlirCursor cursor = new MlirCursor(source, 0);
            while (!cursor.atEnd() && !cursor.is(ATTRIBUTE)) cursor.advance();
            if (cursor.atEnd()) throw new SummaryFault(source.name() + ": the module has no 'ProfileSummary' flag");
            return new SummaryFlag(Behavior.ERROR, new MlirSummaryReader(cursor).read());
        }
        MlirCursor value = followAlias(source, new MlirCursor(source, flag.get().value));
        if (!value.is(ATTRIBUTE)) throw value.fault("'ProfileSummary' needs a '" + ATTRIBUTE + "' attribute, not");
        for (Behavior behavior : Behavior.values()) {
            if (keyword(behavior).equals(flag.get().behavior)) {
                return new SummaryFlag(behavior, new MlirSummaryReader(value).read());
            }
        }
        throw new SummaryFault(source.place(flag.get().start), "unknown behaviour of a flag", flag.get().behavior);
    }

    /** A module that holds only the flag. */
    public static String module(SummaryFlag flag) {
        return "module {\n  " + operation(flag) + "\n}\n";
    }

    /** Adds the flag to the outermost module, or replaces the one that there is. */
    public static Patch set(SourceText source, SummaryFlag flag) {
        Patch patch = new Patch(source);
        Optional<Found> old = findFlag(source);
        if (old.isPresent()) return patch.replace(old.get().start, endOfFlag(source, old.get()), attribute(flag));

        int body = moduleBody(source);
        MlirCursor cursor = new MlirCursor(source, Math.max(body, 0));
        for (; !cursor.atEnd() && !cursor.is("}"); skipItem(cursor)) {
            if (!cursor.skip(FLAGS)) continue;
            cursor.expect("[");
            return patch.insert(cursor.previousEnd(), attribute(flag) + (cursor.is("]") ? "" : ", "));
        }
        if (body < 0) return patch.insert(source.length(), "\n" + operation(flag) + "\n");
        return patch.insert(body, "\n  " + operation(flag));
    }

    /** The offset just inside the module that holds everything, or -1 if the file leaves that module implicit. */
    private static int moduleBody(SourceText source) {
        MlirCursor cursor = new MlirCursor(source, 0);
        for (; !cursor.atEnd() && !cursor.skip("module") && !cursor.skip("builtin.module"); skipItem(cursor)) {
            if (cursor.is("\"builtin.module\"")) {
                throw source.error(cursor.start(), "this is MLIR's generic form; pass it through mlir-opt first");
            }
        }
        if (cursor.atEnd()) return -1;
        while (!cursor.atEnd() && !cursor.is("{")) {
            cursor.skip("attributes");
            skipItem(cursor);
        }
        cursor.expect("{");
        return cursor.previousEnd();
    }

    /** Steps over a token, or a whole group in braces. */
    private static void skipItem(MlirCursor cursor) {
        skipGroup(cursor, "{", "}");
    }

    private static void skipGroup(MlirCursor cursor, String open, String close) {
        int depth = 0;
        do {
            if (cursor.atEnd()) throw cursor.fault("expected '" + close + "', but found");
            if (cursor.is(open)) depth++;
            else if (cursor.is(close)) depth--;
            cursor.advance();
        } while (depth > 0);
    }

    private static Optional<Found> findFlag(SourceText source) {
        for (MlirCursor cursor = new MlirCursor(source, 0); !cursor.atEnd(); cursor.advance()) {
            int start = cursor.start();
            if (!cursor.skip(FLAG) || !cursor.skip("<")) continue;
            String behavior = cursor.take();
            if (cursor.skip(",") && cursor.skip(QUOTED_KEY) && cursor.skip(",")) {
                return Optional.of(new Found(start, behavior, cursor.start()));
            }
        }
        return Optional.empty();
    }

    private static int endOfFlag(SourceText source, Found flag) {
        MlirCursor cursor = new MlirCursor(source, flag.start);
        cursor.advance();
        skipGroup(cursor, "<", ">");
        return cursor.previousEnd();
    }

    private static MlirCursor followAlias(SourceText source, MlirCursor value) {
        String alias = value.token();
        if (!alias.startsWith("#") || alias.contains(".")) return value;
        for (MlirCursor cursor = new MlirCursor(source, 0); !cursor.atEnd(); cursor.advance()) {
            if (cursor.skip(alias) && cursor.skip("=")) return cursor;
        }
        return value;
    }

    private static String operation(SummaryFlag flag) {
        return FLAGS + " [" + attribute(flag) + "]";
    }

    private static String attribute(SummaryFlag flag) {
        ProfileSummary summary = flag.summary();
        if (summary.detailed().isEmpty()) {
            throw new InputException("MLIR has no syntax for an empty detailed summary; use --to llvm");
        }
        StringJoiner fields = new StringJoiner(", ", ATTRIBUTE + "<", ">").add(FORMAT + " = " + summary.format());
        for (Count count : Count.values()) fields.add(field(count.field, summary.get(count)));
        summary.isPartial().ifPresent(partial -> fields.add(field(IS_PARTIAL, partial)));
        summary.partialRatio().ifPresent(ratio -> fields.add(PARTIAL_RATIO + " = " + Ratios.write(ratio) + " : f64"));
        StringJoiner rows = new StringJoiner(", ", DETAILED + " = ", "");
        for (Row row : summary.detailed()) {
            rows.add("<" + field(CUTOFF, row.cutoff()) + ", " + field(MIN_COUNT, row.minCount()) + ", "
                    + field(NUM_COUNTS, row.numCounts()) + ">");
        }
        return FLAG + "<" + keyword(flag.behavior()) + ", " + QUOTED_KEY + ", " + fields.add(rows.toString()) + ">";
    }

    private static String field(String name, long value) {
        return name + " = " + Long.toUnsignedString(value);
    }

    private static String keyword(Behavior behavior) {
        return behavior.name().toLowerCase(Locale.ROOT);
    }
}
