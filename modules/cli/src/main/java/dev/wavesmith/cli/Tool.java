package dev.wavesmith.cli;

import java.util.List;

/** A command. One that keeps a replaced tool's arguments implements this itself; the rest extend {@link Subcommand}. */
interface Tool {
    /** Runs with the arguments after the command's name, and returns the exit status. */
    int run(List<String> arguments, Terminal terminal);
}
