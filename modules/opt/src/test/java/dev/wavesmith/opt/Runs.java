package dev.wavesmith.opt;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.ResolvedPrinter;
import dev.wavesmith.asm.SourcePrinter;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.pass.Journal;
import dev.wavesmith.opt.pass.Settings;
import dev.wavesmith.opt.pipeline.Watch;
import dev.wavesmith.testkit.Corpus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a plan on text, as the command would. */
final class Runs {
    record Result(String text, String log) {}

    private Runs() {}

    /** For {@code -O2}, or passes as in {@code A B=x}. */
    static Plan plan(String words) {
        return words.startsWith("-O")
                ? Plan.ofLevel(words.charAt(2) - '0')
                : Plan.ofPasses(words.isEmpty() ? List.of() : List.of(words.split(" ", -1)));
    }

    static Result run(String words, Assembly assembly) {
        Plan plan = plan(words);
        Journal journal = new Journal();
        Optimizer optimizer = new Optimizer(plan, Settings.DEFAULT, Selection.ALL, Watch.NONE);
        List<Statement> statements = assembly.statementsWith(
                optimizer.run("test.s", assembly.kernels(), plan.origin(assembly, assembly.kernels()), journal, 1));
        TextBuffer out = new TextBuffer();
        if (plan.isLevel()) SourcePrinter.print(assembly, statements, out);
        else new ResolvedPrinter(out, false).print(statements);
        return new Result(out.toString(), String.join("\n", journal.takeLines()));
    }

    static Assembly parse(String text, Target target) {
        return Assembly.parse("test.s", text, target);
    }

    /** The corpus's kernels, and those of the folder that {@link Corpus#SHIPPED} names, if any. */
    static List<Path> kernels() {
        String shipped = System.getProperty(Corpus.SHIPPED);
        List<Path> files = new ArrayList<>(Corpus.kernels());
        if (shipped != null) files.addAll(KernelFiles.inFolders(List.of(Path.of(shipped))));
        return files;
    }

    static Assembly open(Path file) {
        Target target = Target.find(file.getParent().getFileName().toString()).orElse(null);
        return KernelFiles.openOne(file, ReadOptions.of(target), Glob.ALL);
    }
}
