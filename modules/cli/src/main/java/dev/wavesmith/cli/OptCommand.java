package dev.wavesmith.cli;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.opt.Optimizer;
import dev.wavesmith.opt.Plan;
import dev.wavesmith.opt.Selection;
import dev.wavesmith.opt.pass.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

final class OptCommand extends Subcommand {
    private static final int FILES_AHEAD = 16;
    private static final double NANOSECONDS_IN_A_MILLISECOND = 1e6;

    private final Plan plan;
    private final Argument<Path> paths = arguments.operands(
            Value.path("FILE"), "Assembly, .stir or a code object. With several, or a folder, -o names a folder.");
    private final OutputOptions output = new OutputOptions(arguments);
    private final KernelFileOptions kernels = new KernelFileOptions(arguments);
    private final Argument<String> from =
            arguments.option("--from-label", Value.text("LABEL"), "Change only the code from this label on.");
    private final Argument<String> to = arguments.option("--to-label", Value.text("LABEL"), "And up to this one.");
    private final Argument<?> whole = arguments.flag("--whole-function", "Change whole functions, as without labels.");
    private final Argument<?> allowsOpaque = arguments.flag(
            "--allow-opaque-text", "Let the passes for waits and banks run on code that is not understood.");
    private final Argument<?> printsIr = arguments.flag("--print-output", "Print the result of a .stir file as IR.");
    private final Argument<?> emitsAssembly = arguments.flag("--emit-asm", "Print it as assembly.");
    private final Argument<?> keepsSymbols =
            arguments.flag("--preserve-symbolic-regs", "With named passes, keep spellings such as v[name+1].");
    private final Argument<?> keepsComments =
            arguments.flag("--preserve-comments", "With named passes, keep trailing comments.");
    private final ProfileOptions profile = new ProfileOptions(arguments);
    private final OptSettings settings = new OptSettings(arguments);
    private final Argument<?> timesPasses = arguments.flag("--time-passes", "Print each pass's time on stderr.");
    private final ThreadOptions threads = new ThreadOptions(arguments);

    OptCommand(Plan plan) {
        super(
                "opt",
                "Optimize kernels, and check the result. -O1 cleans up and puts in the weakest safe waits and nops; -O2 also "
                        + "schedules; -O3 searches for the schedule that the cycle model rates best. Or name passes, as --Name or --Name=a,k=v; --list-passes lists them. Exits 1 on any error.",
                "-O2 gemm.s -o tuned.s",
                "-O3 gemm.s --trace capture/ -o tuned.s",
                "--arch gfx1250 loop.stir --StinkyDAGSchedulerPass --StinkyWaitCntInsertionPass --emit-asm");
        this.plan = plan;
    }

    @Override
    int run(Terminal terminal) {
        if (whole.isGiven() && (from.isGiven() || to.isGiven()))
            throw new InputException("--whole-function and labels cannot be combined");
        Selection selection = new Selection(
                kernels.names(), from.find().orElse(null), to.find().orElse(null), allowsOpaque.isGiven());
        Map<Path, Path> outputs = outputs();
        List<Path> inputs = new ArrayList<>(
                outputs.keySet().stream().map(KernelFiles::container).toList());
        Plan guided = profile.isGiven() ? plan.with(profile.profiler(inputs, terminal)) : plan;
        Optimizer optimizer = new Optimizer(guided, settings.settings(), selection, settings.watch());
        int threadsInFile = outputs.size() == 1 ? threads.count() : 1;
        Journal all = new Journal();
        List<Done> failures = new ArrayList<>();
        Parallel.inOrder(
                outputs.keySet(),
                Math.min(threads.count(), outputs.size()),
                FILES_AHEAD * threads.count(),
                file -> optimize(optimizer, file, threadsInFile, terminal),
                done -> {
                    done.journal().takeLines().forEach(terminal.err()::println);
                    all.add(done.journal());
                    if (done.failure() != null) failures.add(done);
                    else if (isWanted(done.file()))
                        write(Objects.requireNonNull(outputs.get(done.file())), done.text(), inputs, terminal);
                });
        all.dumps()
                .forEach((file, text) -> OutputOptions.write(Path.of(file), terminal, inputs, out -> out.append(text)));
        if (timesPasses.isGiven()) printTimes(all, terminal);
        if (failures.isEmpty()) return Exit.OK;
        if (outputs.size() == 1)
            throw Objects.requireNonNull(failures.getFirst().failure());
        StringJoiner message =
                new StringJoiner("\n").add(failures.size() + " of " + outputs.size() + " files were not written");
        for (Done done : failures)
            message.add(Objects.requireNonNull(done.failure()).getMessage());
        throw new InputException(message.toString());
    }

    /** What became of one file. */
    private record Done(
            Path file,
            TextBuffer text,
            Journal journal,
            @Nullable InputException failure) {}

    private Done optimize(Optimizer optimizer, Path file, int threadCount, Terminal terminal) {
        Journal journal = new Journal();
        ReadOptions given = kernels.reading(terminal);
        ReadOptions reading = new ReadOptions(
                given.target(),
                given.includeFolders(),
                given.symbols(),
                keepsSymbols.isGiven() || plan.isLevel(),
                message -> journal.say("Warning: " + Texts.printable(message)));
        try {
            Optimizer.Printing printing = new Optimizer.Printing(emitsAssembly.isGiven(), keepsComments.isGiven());
            return new Done(file, optimizer.run(file, reading, printing, journal, threadCount), journal, null);
        } catch (InputException e) {
            return new Done(file, new TextBuffer(), journal, e);
        }
    }

    /** As in stinkytofu-opt, IR gives no result unless one is asked for. */
    private boolean isWanted(Path file) {
        return !Optimizer.isIr(file) || printsIr.isGiven() || emitsAssembly.isGiven() || output.file.isGiven();
    }

    /** Where each input's result goes. The files under a folder keep their paths from there. */
    private Map<Path, Path> outputs() {
        Path target = output.file.orElse(OutputOptions.STDOUT);
        if (isOneFile()) return Map.of(paths.get(), target);
        if (output.isStdout()) throw new InputException("several files need a folder for the results; name it with -o");
        Map<Path, Path> outputs = new LinkedHashMap<>();
        Set<Path> taken = new HashSet<>();
        for (Path path : paths.all()) {
            for (Path file : KernelFiles.inFolders(List.of(path))) {
                String name = (file.equals(path) ? file.getFileName() : path.relativize(file)).toString();
                boolean becomesAssembly = Optimizer.isIr(file) ? emitsAssembly.isGiven() : KernelFiles.isBinary(file);
                Path result = target.resolve(becomesAssembly ? name + ".s" : name);
                if (!taken.add(result)) throw new InputException("two inputs would both be written to " + result);
                outputs.put(file, result);
            }
        }
        return outputs;
    }

    private boolean isOneFile() {
        return paths.all().size() == 1 && !Files.isDirectory(paths.get());
    }

    private void write(Path target, TextBuffer text, List<Path> inputs, Terminal terminal) {
        try {
            if (!isOneFile()) Files.createDirectories(Objects.requireNonNull(target.getParent()));
        } catch (IOException e) {
            throw InputException.of(output.file.get(), e);
        }
        OutputOptions.write(target, terminal, inputs, out -> out.append(text));
    }

    private static void printTimes(Journal journal, Terminal terminal) {
        TextBuffer text = new TextBuffer();
        try (Table table = Table.open(Format.TEXT, text, List.of(Column.text("pass"), Column.number("ms")))) {
            journal.nanoseconds()
                    .forEach((pass, time) -> table.add(pass)
                            .add(time / NANOSECONDS_IN_A_MILLISECOND, 1)
                            .endRow());
        }
        terminal.err().print(text);
    }
}
