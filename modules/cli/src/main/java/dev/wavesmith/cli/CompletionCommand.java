package dev.wavesmith.cli;

import dev.wavesmith.base.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/** Writes a shell's completions from the commands' own declarations. */
final class CompletionCommand extends Subcommand {
    private enum Shell {
        BASH,
        ZSH,
        FISH
    }

    private final Argument<Shell> shell =
            arguments.operand(Value.choice("SHELL", Shell.values()), "bash, zsh or fish.");

    CompletionCommand() {
        super(
                "completion",
                "Prints a script that completes commands, options and their choices.",
                "bash > ~/.local/share/bash-completion/completions/wavesmith");
    }

    @Override
    int run(Terminal terminal) {
        TextBuffer out = new TextBuffer(terminal.out());
        if (shell.get() == Shell.ZSH) out.line("autoload -U +X bashcompinit && bashcompinit");
        if (shell.get() == Shell.FISH) fish(out);
        else bash(out);
        out.flush();
        return Exit.OK;
    }

    private static void bash(TextBuffer out) {
        List<String> names = Commands.ALL.stream().map(Commands.Entry::name).toList();
        out.line(
                "_wavesmith() {\n    local words=\n    case $COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD-1]}:${COMP_WORDS[COMP_CWORD]} in");
        bashCase("1:*", names, out);
        for (Commands.Entry command : Commands.ALL) {
            Arguments declared = declared(command);
            List<String> options = new ArrayList<>(List.of("--help"));
            for (Argument<?> option : declared.options) {
                options.addAll(option.names);
                for (String name : option.names)
                    bashCase("*:" + command.name() + ":" + name + ":*", option.value.choices(), out);
            }
            bashCase("*:" + command.name() + ":*:-*", options, out);
            bashCase("2:" + command.name() + ":*", firstChoices(declared), out);
        }
        out.line("    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"${COMP_WORDS[COMP_CWORD]}\"))\n}");
        out.line("complete -o default -F _wavesmith wavesmith");
    }

    private static void bashCase(String pattern, List<String> words, TextBuffer out) {
        if (!words.isEmpty()) out.line("    " + pattern + ") words='" + String.join(" ", words) + "' ;;");
    }

    private static void fish(TextBuffer out) {
        for (Commands.Entry command : Commands.ALL) {
            out.line("complete -c wavesmith -n __fish_use_subcommand -f -a " + command.name() + " -d "
                    + quoted(command.summary()));
            String within = "complete -c wavesmith -n '__fish_seen_subcommand_from " + command.name() + "'";
            Arguments declared = declared(command);
            if (!firstChoices(declared).isEmpty())
                out.line(within + " -a " + quoted(String.join(" ", firstChoices(declared))));
            for (Argument<?> option : declared.options) {
                out.append(within);
                for (String name : option.names)
                    out.append(name.startsWith("--") ? " -l " + name.substring(2) : " -s " + name.substring(1));
                if (!option.value.choices().isEmpty())
                    out.append(" -x -a " + quoted(String.join(" ", option.value.choices())));
                else if (option.takesValue()) out.append(" -r");
                out.line(" -d " + quoted(option.description));
            }
        }
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /** A command that keeps a replaced tool's arguments declares none. */
    private static Arguments declared(Commands.Entry command) {
        return command.tool().get() instanceof Subcommand subcommand ? subcommand.arguments : new Arguments();
    }

    private static List<String> firstChoices(Arguments declared) {
        return declared.operands.isEmpty()
                ? List.of()
                : declared.operands.getFirst().value.choices();
    }
}
