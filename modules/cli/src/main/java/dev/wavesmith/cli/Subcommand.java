package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command whose options picocli reads from its annotations. */
@Command(sortOptions = false, usageHelpWidth = 100, abbreviateSynopsis = true)
abstract class Subcommand implements Tool {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 1000,
            description = "Show this help.")
    boolean help;

    abstract int run(Terminal terminal);

    @Override
    public final int run(List<String> arguments, Terminal terminal) {
        CommandLine parser =
                new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
        try {
            parser.parseArgs(arguments.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new InputException(e.getMessage() + "; see `wavesmith " + parser.getCommandName() + " --help`", e);
        }
        if (!help) return run(terminal);
        parser.setCommandName("wavesmith " + parser.getCommandName());
        new TextBuffer(terminal.out())
                .append(parser.getUsageMessage(CommandLine.Help.Ansi.OFF))
                .flush();
        return Exit.OK;
    }
}
