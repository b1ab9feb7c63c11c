package dev.wavesmith.iree;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.OutputFile;
import dev.wavesmith.iree.report.Query;
import dev.wavesmith.ireeprof.Bundle;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/** The {@code iree-profile} command line. */
public final class IreeProfile {
    private static final String TOOL = "iree-profile";

    private IreeProfile() {}

    /** Returns the exit status: 0, or 1 after any failure. */
    public static int run(List<String> arguments, Streams streams) {
        return streams.run(TOOL, () -> run(new Flags(arguments), streams));
    }

    private static int run(Flags flags, Streams streams) {
        if (flags.help) return streams.printResource("iree-profile.txt");
        if (flags.agentsGuide) return streams.printResource("agents.md");
        List<String> words = flags.positional;
        if (words.isEmpty() || words.size() > 2 || words.getLast().isEmpty()) {
            throw new InputException("give a command and one bundle, as in `iree-profile summary run.ireeprof`;"
                    + " flags are written --name=value, and --help lists them");
        }
        Command command = words.size() == 2 ? Command.named(words.getFirst()) : Command.CAT;
        Query query = new Query(flags.filter, flags.id, flags.dispatchEvents || flags.counterSamples);
        command.check(flags, query);

        String input = words.getLast();
        Diagnostics warnings = streams.warnings(TOOL);
        Bundle bundle = new Bundle(Streams.nameOf(input), streams.map(input));
        if (command != Command.CAT) bundle.verify(warnings);
        Consumer<OutputStream> report =
                out -> command.print(bundle, query, !flags.format.equals("text"), out, warnings);
        if (flags.output.isEmpty() || flags.output.equals("-")) report.accept(streams.out());
        else OutputFile.write(Streams.path(flags.output), List.of(Streams.input(input)), report::accept);
        return Streams.OK;
    }
}
