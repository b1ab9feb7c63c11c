package dev.wavesmith.iree;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import java.util.ArrayList;
import java.util.List;

/** A command line in the syntax of IREE's tools: {@code --name=value} anywhere, and the last of a name counts. */
final class Flags {
    private static final int DEEPEST_FLAG_FILE = 16;

    final List<String> positional = new ArrayList<>();
    String format = "text";
    String filter = "*";
    String output = "-";
    String rocmLibraryPath = "";
    long id = -1;
    boolean dispatchEvents;
    boolean counterSamples;
    boolean agentsGuide;
    boolean help;

    Flags(List<String> arguments) {
        for (String argument : arguments) {
            if (help) return;
            if (argument.strip().startsWith("--")) set(argument.strip(), 0);
            else positional.add(argument);
        }
    }

    private void set(String flag, int depth) {
        int equals = flag.indexOf('=');
        String name = flag.substring(2, equals < 0 ? flag.length() : equals).strip();
        String value = equals < 0 ? "" : flag.substring(equals + 1).strip();
        switch (name) {
            case "format" -> format = unquoted(value);
            case "filter" -> filter = unquoted(value);
            case "output" -> output = unquoted(value);
            case "rocm_library_path" -> rocmLibraryPath = unquoted(value);
            case "id" -> id = number(value);
            case "dispatch_events" -> dispatchEvents = isOn(value);
            case "counter_samples" -> counterSamples = isOn(value);
            case "agents_md" -> agentsGuide = isOn(value);
            case "help" -> help = true;
            case "flagfile" -> readFile(value, depth + 1);
            default -> throw new InputException("unknown flag --" + name + "; --help lists the flags");
        }
    }

    private void readFile(String path, int depth) {
        if (path.isEmpty()) throw new InputException("--flagfile needs a path");
        if (depth > DEEPEST_FLAG_FILE) throw new InputException(path + ": flag files include each other in a circle");
        for (String line : Texts.read(Streams.path(path)).lines().toList()) {
            String flag = line.strip();
            if (flag.isEmpty() || flag.startsWith("#") || flag.startsWith("//")) continue;
            if (!flag.startsWith("--")) throw new InputException(path + ": '" + flag + "' is not a flag");
            set(flag, depth);
        }
    }

    private static String unquoted(String value) {
        boolean quoted = value.length() > 2 && value.startsWith("\"") && value.endsWith("\"");
        return quoted ? value.substring(1, value.length() - 1) : value;
    }

    private static boolean isOn(String value) {
        return value.isEmpty() || value.equals("true") || value.equals("1");
    }

    private static long number(String value) {
        try {
            return Long.parseLong(value);
        } catch (NumberFormatException e) {
            throw new InputException("--id takes a decimal number, not '" + value + "'", e);
        }
    }
}
