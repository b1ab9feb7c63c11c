package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/**
 * What a command takes. Parsing, help and completion are all derived from these declarations. They are calls and not
 * annotations, since reading annotations would take half of a small job's time.
 */
final class Arguments {
    private enum Last {
        ONE,
        MANY,
        COMMAND
    }

    private static final String HELP = "help";

    final List<Argument<?>> options = new ArrayList<>();
    final List<Argument<?>> operands = new ArrayList<>();

    private Last last = Last.ONE;

    /** @param names such as {@code "-o --output"} */
    <T> Argument<T> option(String names, Value<T> value, String description) {
        Argument<T> option = new Argument<>(List.of(names.split(" ", -1)), value, description);
        options.add(option);
        return option;
    }

    Argument<?> flag(String names, String description) {
        return option(names, Value.text(""), description);
    }

    <T> Argument<T> operand(Value<T> value, String description) {
        Argument<T> operand = new Argument<>(List.of(), value, description);
        operands.add(operand);
        return operand;
    }

    /** One or more, as the last operand. */
    <T> Argument<T> operands(Value<T> value, String description) {
        last = Last.MANY;
        return operand(value, description);
    }

    /** Another program and its arguments, which may look like options. */
    Argument<String> command(String label, String description) {
        last = Last.COMMAND;
        return operand(Value.text(label), description);
    }

    String synopsis() {
        StringBuilder text = new StringBuilder(last == Last.COMMAND ? "[OPTIONS] --" : "[OPTIONS]");
        for (Argument<?> operand : operands) text.append(' ').append(operand.value.label());
        return text + (last == Last.ONE ? "" : "...");
    }

    /** Gives each argument its values. Returns false if the user asks for help instead. */
    boolean read(List<String> words) {
        Map<String, Argument<?>> byKey = new HashMap<>();
        Options known = new Options().addOption("h", HELP, false, "");
        for (Argument<?> option : options) {
            for (String name : option.names) {
                Option.Builder builder = name.startsWith("--")
                        ? Option.builder().longOpt(name.substring(2))
                        : Option.builder(name.substring(1));
                Option spelling = builder.hasArg(option.takesValue()).get();
                known.addOption(spelling);
                byKey.put(spelling.getKey(), option);
            }
        }
        CommandLine line = parse(known, words);
        if (line.hasOption(HELP)) return false;
        for (Option given : line.getOptions())
            Objects.requireNonNull(byKey.get(given.getKey())).accept(given.getValue(""));
        readOperands(line.getArgList());
        return true;
    }

    private CommandLine parse(Options known, List<String> words) {
        try {
            return DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(known, words.toArray(new String[0]), last == Last.COMMAND);
        } catch (ParseException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    private void readOperands(List<String> words) {
        if (words.size() < operands.size())
            throw new InputException(operands.get(words.size()).value.label() + " is missing");
        if (last == Last.ONE && words.size() > operands.size()) {
            throw new InputException("'" + words.get(operands.size()) + "' is one argument too many");
        }
        if (last == Last.COMMAND && words.getFirst().startsWith("-"))
            throw new InputException("Unrecognized option: " + words.getFirst());
        for (int i = 0; i < words.size(); i++)
            operands.get(Math.min(i, operands.size() - 1)).accept(words.get(i));
    }
}
