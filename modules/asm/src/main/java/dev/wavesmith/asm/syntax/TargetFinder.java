package dev.wavesmith.asm.syntax;

import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Source;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the target that a file names, in {@code .amdgcn_target} or in its metadata. */
final class TargetFinder {
    private TargetFinder() {}

    static Target find(Source source, @Nullable Target given) {
        Target named = named(source, given != null);
        if (named == null && given == null) {
            throw new InputException(source.file() + ": names no target; give one, as in --arch gfx942");
        }
        if (given != null && named != null && named != given) {
            throw new InputException(source.file() + ": is written for " + named + ", not for " + given);
        }
        return named != null ? named : Objects.requireNonNull(given);
    }

    /** With a target given, only a directive ahead of all conditionals can contradict it. */
    private static @Nullable Target named(Source source, boolean onlyIfCertain) {
        Names names = new Names();
        Scanner in = Scanner.over(source);
        while (in.nextStatement()) {
            String word = in.word(names).lowerCase;
            if (word.equals(".amdgcn_target") || (word.equals("amdhsa.target") && in.take(':'))) {
                String id = in.restOfCode().replace("\"", "").replace("'", "");
                return Target.find(id).orElseThrow(() -> in.statementError("unknown target " + id));
            }
            if (onlyIfCertain && (!word.startsWith(".") || Conditionals.opens(word) || word.equals(".macro"))) break;
            in.skipCode();
            in.nextLine();
        }
        return null;
    }
}
