package dev.wavesmith.cli;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What an assembler's command line would say of a file. */
class AssemblerOptions {
    @Option(
            names = "--arch",
            paramLabel = "TARGET",
            description = "The target of a kernel that names none, or the one to take from a file that has several.")
    @Nullable
    String arch;

    @Option(names = "-I", paramLabel = "DIR", description = "Look here too for what assembly includes.")
    List<Path> includeFolders = new ArrayList<>();

    @Option(names = "--defsym", paramLabel = "NAME=N", description = "Set a symbol before assembly is read.")
    Map<String, String> symbols = new LinkedHashMap<>();

    ReadOptions reading(Terminal terminal) {
        Map<String, Long> values = new LinkedHashMap<>();
        symbols.forEach((name, value) -> {
            try {
                values.put(name, Long.decode(value));
            } catch (NumberFormatException e) {
                throw new InputException("--defsym " + name + ": '" + value + "' is no integer", e);
            }
        });
        return new ReadOptions(arch == null ? null : Target.named(arch), includeFolders, values, false, terminal);
    }
}
