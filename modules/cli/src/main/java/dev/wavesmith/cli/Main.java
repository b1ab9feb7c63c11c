package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** Picks the command, and turns every failure into one line and an exit status. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        Terminal terminal = new Terminal(System.in, new FileOutputStream(FileDescriptor.out), err, System.getenv());
        int status = run(List.of(arguments), terminal);
        // System.exit looks for a logger first, which takes longer than a small job does.
        if (status != Exit.OK) System.exit(status);
    }

    static int run(List<String> arguments, Terminal terminal) {
        try {
            return dispatch(arguments, terminal);
        } catch (InputException e) {
            return fail(terminal, e, String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            String cause = String.valueOf(Objects.requireNonNull(e.getCause()).getMessage());
            // The reader has seen enough, as `head` has.
            return cause.equals("Broken pipe") ? Exit.OK : fail(terminal, e, cause);
        } catch (OutOfMemoryError e) {
            return fail(terminal, e, "out of memory; allow more with WAVESMITH_JAVA_OPTS=-Xmx8g");
        } catch (RuntimeException | StackOverflowError | LinkageError | InternalError e) {
            return fail(terminal, e, "internal error: " + e + "; WAVESMITH_DEBUG=1 shows where");
        }
    }

    private static int dispatch(List<String> arguments, Terminal terminal) {
        if (arguments.isEmpty()) {
            terminal.err().print(usage());
            return Exit.BAD_INPUT;
        }
        String name = arguments.getFirst();
        List<String> rest = arguments.subList(1, arguments.size());
        if (name.equals("--version")) return version(rest, terminal);
        if (name.equals("-h") || name.equals("--help") || name.equals("help")) {
            if (!rest.isEmpty()) return dispatch(List.of(rest.getFirst(), "--help"), terminal);
            new TextBuffer(terminal.out()).append(usage()).flush();
            return Exit.OK;
        }
        for (Commands.Entry entry : Commands.ALL) {
            if (entry.name().equals(name)) return entry.tool().get().run(rest, terminal);
        }
        throw new InputException("unknown command '" + name + "'; see `wavesmith --help`");
    }

    static int version(List<String> ignored, Terminal terminal) {
        String version = Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
        new TextBuffer(terminal.out()).line("wavesmith " + version).flush();
        return Exit.OK;
    }

    private static TextBuffer usage() {
        TextBuffer text = new TextBuffer()
                .line("Wavesmith shows why an AMD GPU kernel is slow, and helps to make it faster.\n")
                .line("Usage: wavesmith COMMAND [ARGUMENTS]\n");
        for (Commands.Entry entry : Commands.ALL) {
            text.spaces(2)
                    .append(entry.name())
                    .spaces(17 - entry.name().length())
                    .line(entry.summary());
        }
        return text.line("\n`wavesmith COMMAND --help` shows a command's options and an example.");
    }

    private static int fail(Terminal terminal, Throwable failure, String message) {
        terminal.err().println("wavesmith: error: " + message);
        if (terminal.environment().containsKey("WAVESMITH_DEBUG")) failure.printStackTrace(terminal.err());
        return Exit.BAD_INPUT;
    }
}
