package dev.wavesmith.cli;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** What an assembler's command line would say of a file. */
class AssemblerOptions {
    private final Argument<Target> arch;
    private final Argument<Path> includeFolders;

    AssemblerOptions(Arguments arguments) {
        arch = arguments.option(
                "--arch",
                Value.of("TARGET", Target::named),
                "The target of a kernel that names none, or the one to take from a file that has several.");
        includeFolders = arguments.option("-I", Value.path("DIR"), "Look here too for what assembly includes.");
        symbols = arguments.option(
                "--defsym", Value.of("NAME=N", AssemblerOptions::symbol), "Set a symbol before assembly is read.");
    }

    private final Argument<Map.Entry<String, Long>> symbols;

    ReadOptions reading(Terminal terminal) {
        Map<String, Long> values = new LinkedHashMap<>();
        for (Map.Entry<String, Long> symbol : symbols.all()) values.put(symbol.getKey(), symbol.getValue());
        return new ReadOptions(arch.find().orElse(null), includeFolders.all(), values, false, terminal);
    }

    private static Map.Entry<String, Long> symbol(String word) {
        int equals = word.indexOf('=');
        try {
            return Map.entry(word.substring(0, equals), Long.decode(word.substring(equals + 1)));
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw new InputException("'" + word + "' is no NAME=INTEGER", e);
        }
    }
}
