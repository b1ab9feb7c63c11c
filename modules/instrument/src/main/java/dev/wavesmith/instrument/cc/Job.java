package dev.wavesmith.instrument.cc;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One command that a compiler's driver would run. A {@code -cc1} job ends in {@code -x LANGUAGE INPUT}. */
record Job(List<String> words) {
    static final String REMARKS_FILE = "-opt-record-file";

    /** The actions that make code, as against preprocessing, checking and precompiling. */
    private static final Set<String> CODE_ACTIONS = Set.of("-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc");

    private static final Set<String> SIDE_FILES =
            Set.of("-dependency-file", "-serialize-diagnostic-file", "-header-include-file");
    /** Linking these again would bring back what the optimizer has dropped. */
    private static final Set<String> LINKED_BITCODE = Set.of("-mlink-builtin-bitcode", "-mlink-bitcode-file");

    private static final int INPUT_WORDS = 3;

    boolean isClang() {
        return words.size() > 1 && words.get(1).equals("-cc1");
    }

    boolean isForGpu() {
        return isClang() && value("-triple").orElse("").startsWith("amdg");
    }

    /** Whether it runs the optimizer on device code. With {@code --save-temps}, the front end is a job of its own. */
    boolean optimizesForGpu() {
        return isForGpu()
                && words.stream().anyMatch(CODE_ACTIONS::contains)
                && !has("-disable-llvm-passes")
                && words.get(words.size() - INPUT_WORDS).equals("-x");
    }

    boolean has(String flag) {
        return words.contains(flag);
    }

    /** The word after the last use of a flag. */
    Optional<String> value(String flag) {
        int at = words.lastIndexOf(flag);
        return at < 0 || at + 1 == words.size() ? Optional.empty() : Optional.of(words.get(at + 1));
    }

    String input() {
        return words.getLast();
    }

    Optional<String> outputFile() {
        return value("-o").filter(name -> !name.equals("-"));
    }

    /** Adds flags before all others. */
    Job with(String... flags) {
        List<String> changed = new ArrayList<>(words);
        changed.addAll(2, List.of(flags));
        return new Job(changed);
    }

    /** The same job with another action and output. */
    Job producing(String action, Path output) {
        List<String> changed = without(Set.of("-o"));
        changed.removeAll(CODE_ACTIONS);
        return new Job(changed).with(action, "-o", output.toString());
    }

    /** The same job, but it writes no dependency or diagnostics file. */
    Job withoutSideFiles() {
        return new Job(without(SIDE_FILES));
    }

    Job withoutRemarksFile() {
        return new Job(without(Set.of(REMARKS_FILE)));
    }

    /** The same job on IR text that an earlier step has made from its input. */
    Job reading(Path ir) {
        List<String> changed = withoutSideFiles().without(LINKED_BITCODE);
        // The pass names its values, and LLVM cannot read names while it discards them.
        changed.remove("-discard-value-names");
        changed.subList(changed.size() - INPUT_WORDS, changed.size()).clear();
        changed.addAll(List.of("-x", "ir", ir.toString()));
        return new Job(changed);
    }

    private List<String> without(Set<String> flagsWithValues) {
        List<String> kept = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            if (flagsWithValues.contains(words.get(i))) i++;
            else kept.add(words.get(i));
        }
        return kept;
    }
}
