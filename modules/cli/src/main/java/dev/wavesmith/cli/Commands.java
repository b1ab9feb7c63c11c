package dev.wavesmith.cli;

import java.util.List;
import java.util.function.Supplier;

/** Every command. Only the one that runs is built, since reading its annotations costs start-up time. */
final class Commands {
    record Entry(String name, String summary, Supplier<Tool> tool) {}

    static final List<Entry> ALL = List.of(new Entry("version", "Print the version", () -> Main::version));

    private Commands() {}
}
