package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import java.util.List;

/** A command that declares its {@link Arguments} in its fields. */
abstract class Subcommand implements Tool {
    private static final int WIDTH = 100;
    private static final int DESCRIPTION_COLUMN = 26;

    final Arguments arguments = new Arguments();

    private final String name;
    private final String description;
    private final List<String> examples;

    /** @param examples the arguments after the command's name */
    Subcommand(String name, String description, String... examples) {
        this.name = name;
        this.description = description;
        this.examples = List.of(examples);
    }

    abstract int run(Terminal terminal);

    @Override
    public final int run(List<String> words, Terminal terminal) {
        if (read(words)) return run(terminal);
        TextBuffer out = new TextBuffer(terminal.out());
        writeHelp(out);
        out.flush();
        return Exit.OK;
    }

    private boolean read(List<String> words) {
        try {
            return arguments.read(words);
        } catch (InputException e) {
            throw new InputException(e.getMessage() + "; see `wavesmith " + name + " --help`", e);
        }
    }

    private void writeHelp(TextBuffer out) {
        out.line("Usage: wavesmith " + name + " " + arguments.synopsis() + "\n");
        wrap(description, 0, out);
        out.append('\n');
        for (Argument<?> operand : arguments.operands) describe(operand, out);
        for (Argument<?> option : arguments.options) describe(option, out);
        out.line(examples.size() == 1 ? "\nExample:" : "\nExamples:");
        for (String example : examples) out.line("  wavesmith " + name + " " + example);
    }

    private static void describe(Argument<?> argument, TextBuffer out) {
        String head = "  " + (String.join(", ", argument.names) + " " + argument.value.label()).strip();
        out.append(head);
        if (head.length() + 2 > DESCRIPTION_COLUMN) out.append('\n').spaces(DESCRIPTION_COLUMN);
        else out.spaces(DESCRIPTION_COLUMN - head.length());
        wrap(argument.description, DESCRIPTION_COLUMN, out);
    }

    private static void wrap(String text, int indent, TextBuffer out) {
        int column = indent;
        for (String word : text.split(" ", -1)) {
            if (column > indent && column + 1 + word.length() > WIDTH) {
                out.append('\n').spaces(indent);
                column = indent;
            }
            String spaced = column > indent ? " " + word : word;
            out.append(spaced);
            column += spaced.length();
        }
        out.append('\n');
    }
}
