package dev.wavesmith.llvmir.profile;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.llvmir.Bitcode;
import dev.wavesmith.llvmir.IrModule;
import dev.wavesmith.llvmir.Patch;
import dev.wavesmith.llvmir.SourceText;
import java.util.List;
import java.util.Locale;

/** Reads and sets the flag in whatever kind of file the user has. */
public final class SummaryFiles {
    private enum Kind {
        IR,
        MLIR,
        SAMPLES
    }

    private static final int SNIFFED_BYTES = 1 << 16;
    private static final List<String> IR_STARTS = List.of(
            ";",
            "/*",
            "source_filename ",
            "target ",
            "define ",
            "declare ",
            "attributes ",
            "module asm ",
            "!",
            "@",
            "%",
            "$");

    private SummaryFiles() {}

    public static SummaryFlag read(
            SourceText file, Bitcode bitcode, boolean contextSensitive, Diagnostics diagnostics) {
        Kind kind = kindOf(file);
        if (contextSensitive && kind != Kind.IR) {
            throw new InputException(file.name() + ": only LLVM IR can hold a 'CSProfileSummary' flag");
        }
        return switch (kind) {
            case IR -> IrSummary.read(IrModule.parse(bitcode.toText(file)), contextSensitive, diagnostics);
            case MLIR -> MlirSummary.read(file);
            case SAMPLES ->
                new SummaryFlag(
                        SummaryFlag.Behavior.ERROR, SampleProfile.parse(file).summary());
        };
    }

    public static Patch set(SourceText module, SummaryFlag flag) {
        Kind kind = kindOf(module);
        if (kind == Kind.SAMPLES || Bitcode.isBitcode(module)) {
            throw new InputException(
                    module.name() + ": the flag can be set only in the text of an .ll or .mlir module");
        }
        return kind == Kind.IR ? IrSummary.set(IrModule.parse(module), flag) : MlirSummary.set(module, flag);
    }

    /** The name decides if it can, and otherwise the first line. */
    private static Kind kindOf(SourceText file) {
        String name = file.name().toLowerCase(Locale.ROOT);
        if (Bitcode.isBitcode(file) || name.endsWith(".ll")) return Kind.IR;
        String head = file.slice(0, Math.min(file.length(), SNIFFED_BYTES));
        if (head.indexOf('\0') >= 0) {
            throw new InputException(file.name() + ": is binary but not LLVM bitcode; convert a profile with "
                    + "`llvm-profdata merge --sample --text`, and MLIR bytecode with mlir-opt");
        }
        if (name.endsWith(".mlir")) return Kind.MLIR;
        if (name.endsWith(".prof")) return Kind.SAMPLES;
        String first = head.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && (!line.startsWith("#") || line.contains("<")))
                .findFirst()
                .orElse("");
        if (first.matches("[^;/].*:\\d+:\\d+")) return Kind.SAMPLES;
        return IR_STARTS.stream().anyMatch(first::startsWith) ? Kind.IR : Kind.MLIR;
    }
}
