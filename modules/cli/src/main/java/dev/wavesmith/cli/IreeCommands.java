package dev.wavesmith.cli;

import dev.wavesmith.iree.IreeProfile;
import dev.wavesmith.iree.IreeRender;
import dev.wavesmith.iree.Streams;
import java.util.List;

/** The commands that keep the arguments and the exit statuses of IREE's tools. */
final class IreeCommands {
    private IreeCommands() {}

    static int profile(List<String> arguments, Terminal terminal) {
        return IreeProfile.run(arguments, streams(terminal));
    }

    static int render(List<String> arguments, Terminal terminal) {
        return IreeRender.run(arguments, streams(terminal));
    }

    private static Streams streams(Terminal terminal) {
        return new Streams(terminal.in(), terminal.out(), terminal.err());
    }
}
