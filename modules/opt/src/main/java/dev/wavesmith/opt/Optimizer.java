package dev.wavesmith.opt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.ResolvedPrinter;
import dev.wavesmith.asm.SourcePrinter;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.asm.stir.StirReader;
import dev.wavesmith.asm.stir.StirToAssembly;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Journal;
import dev.wavesmith.opt.pass.Origin;
import dev.wavesmith.opt.pass.Scope;
import dev.wavesmith.opt.pass.Settings;
import dev.wavesmith.opt.pipeline.Watch;
import dev.wavesmith.opt.structure.Ir;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Applies a plan to files, and prints them. Thread-safe. */
public final class Optimizer {
    /**
     * How a result is printed.
     *
     * @param emitsAssembly for IR; assembly always gives assembly
     * @param keepsComments whether resolved assembly keeps the comments after its statements
     */
    public record Printing(boolean emitsAssembly, boolean keepsComments) {}

    private static final String IR_SUFFIX = ".stir";

    private final Plan plan;
    private final Settings settings;
    private final Selection selection;
    private final Watch watch;

    public Optimizer(Plan plan, Settings settings, Selection selection, Watch watch) {
        this.plan = plan;
        this.settings = settings;
        this.selection = selection;
        this.watch = watch;
    }

    public static boolean isIr(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(IR_SUFFIX);
    }

    /** The file is IR, assembly or holds a code object. IR is for gfx1250 unless {@code reading} names a target. */
    public TextBuffer run(Path file, ReadOptions reading, Printing printing, Journal journal, int threads) {
        TextBuffer out = new TextBuffer();
        ResolvedPrinter resolved = new ResolvedPrinter(out, printing.keepsComments());
        if (isIr(file)) {
            Target target = Objects.requireNonNullElse(reading.target(), Target.GFX1250);
            List<Kernel> functions =
                    StirReader.read(file.toString(), Texts.read(file).getBytes(UTF_8), target);
            for (Kernel function : run(file.toString(), functions, Origin.IR, journal, threads)) {
                if (printing.emitsAssembly()) resolved.print(StirToAssembly.statements(function));
                else Ir.print(function, out);
            }
            return out;
        }
        Assembly assembly = KernelFiles.openOne(file, reading, selection.kernels());
        selection.requireAny(assembly.kernels(), file.toString());
        List<Kernel> selected = assembly.kernels().stream()
                .filter(kernel -> kernel.flow().code().length > 0 && selection.scope(kernel) != null)
                .toList();
        List<Statement> statements = assembly.statementsWith(
                run(file.toString(), assembly.kernels(), plan.origin(assembly, selected), journal, threads));
        if (plan.isLevel()) SourcePrinter.print(assembly, statements, out);
        else resolved.print(statements);
        return out;
    }

    /** Returns one kernel for each of {@code kernels}. */
    public List<Kernel> run(String file, List<Kernel> kernels, Origin origin, Journal journal, int threads) {
        selection.requireAny(kernels, file);
        List<Kernel> results = new ArrayList<>();
        for (Map.Entry<Kernel, Journal> done : Parallel.map(kernels, threads, kernel -> run(kernel, origin))) {
            results.add(done.getKey());
            journal.add(done.getValue());
        }
        return results;
    }

    private Map.Entry<Kernel, Journal> run(Kernel kernel, Origin origin) {
        Journal journal = new Journal();
        Scope scope = selection.scope(kernel);
        if (scope == null) return Map.entry(kernel, journal);
        if (!selection.allowsOpaqueText()) plan.requireUnderstood(kernel, scope);
        return Map.entry(plan.run(kernel, new Context(settings, scope, origin, journal), watch), journal);
    }
}
