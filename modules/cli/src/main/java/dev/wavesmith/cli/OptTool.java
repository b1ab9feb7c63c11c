package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.opt.Passes;
import dev.wavesmith.opt.Plan;
import dev.wavesmith.opt.structure.TokenCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** {@code opt}, with stinkytofu-opt's way of naming passes, its wording of errors and its exit status for them. */
final class OptTool {
    private static final int FAILED = 1;
    private static final Pattern LEVEL = Pattern.compile("-O[0-" + Plan.HIGHEST_LEVEL + "]");

    private OptTool() {}

    static int run(List<String> words, Terminal terminal) {
        try {
            return dispatch(words, terminal);
        } catch (TokenCheck.Inconsistent e) {
            terminal.err().println(e.getMessage());
            return FAILED;
        } catch (InputException e) {
            terminal.err().println("Error: " + e.getMessage());
            return FAILED;
        }
    }

    private static int dispatch(List<String> words, Terminal terminal) {
        if (words.contains("--version")) return Main.version(words, terminal);
        if (words.contains("--list-passes")) return listPasses(terminal);
        List<String> passes = new ArrayList<>();
        List<String> rest = new ArrayList<>();
        int level = -1;
        for (String word : words) {
            if (LEVEL.matcher(word).matches()) level = Integer.parseInt(word.substring("-O".length()));
            else if (isPass(word)) passes.add(word.substring("--".length()));
            else rest.add(word);
        }
        if (level >= 0 && !passes.isEmpty())
            throw new InputException("-O" + level + " and named passes cannot be combined");
        return new OptCommand(level >= 0 ? Plan.ofLevel(level) : Plan.ofPasses(passes)).run(rest, terminal);
    }

    private static boolean isPass(String word) {
        boolean isCapitalized = word.startsWith("--") && word.length() > 2 && Character.isUpperCase(word.charAt(2));
        return isCapitalized && !OptSettings.isShapeFlag(word.split("=", 2)[0]);
    }

    private static int listPasses(Terminal terminal) {
        TextBuffer out =
                new TextBuffer(terminal.out()).line("Available passes:").line("=================");
        for (String name : Passes.names()) out.line("  --" + name);
        out.flush();
        return Exit.OK;
    }
}
