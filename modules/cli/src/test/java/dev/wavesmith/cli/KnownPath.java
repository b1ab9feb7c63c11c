package dev.wavesmith.cli;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.synth.Script;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/** Leads one wave past given instructions by the shortest way, however the compiler has laid out the blocks. */
class KnownPath implements Script {
    private record State(long address, int passed) {}

    private record Way(State state, List<Boolean> choices) {
        Way branch(long address, int passed, boolean taken) {
            return new Way(
                    new State(address, passed),
                    Stream.concat(choices.stream(), Stream.of(taken)).toList());
        }
    }

    private final Iterator<Boolean> choices;

    /** Landmarks are the starts of mnemonics. The path meets none but the wanted ones, in their order. */
    KnownPath(Code code, Set<String> landmarks, List<String> wanted) {
        this.choices = search(code, landmarks, wanted).iterator();
    }

    @Override
    public boolean taken(CodeLine branch, long visit) {
        return choices.next();
    }

    private static List<Boolean> search(Code code, Set<String> landmarks, List<String> wanted) {
        Set<State> seen = new HashSet<>();
        Queue<Way> ways =
                new ArrayDeque<>(List.of(new Way(new State(code.entries().getFirst(), 0), List.of())));
        while (!ways.isEmpty()) {
            Way way = ways.remove();
            if (!seen.add(way.state)) continue;
            CodeLine line = Objects.requireNonNull(code.lineAt(way.state.address));
            int passed = way.state.passed;
            if (passed < wanted.size() && line.mnemonic().startsWith(wanted.get(passed))) passed++;
            else if (landmarks.stream().anyMatch(line.mnemonic()::startsWith)) continue;
            switch (line.kind()) {
                case END -> {
                    if (passed == wanted.size()) return way.choices;
                }
                case CONDITIONAL_BRANCH -> {
                    ways.add(way.branch(line.next(), passed, false));
                    ways.add(way.branch(line.branchTarget(), passed, true));
                }
                case BRANCH -> ways.add(new Way(new State(line.branchTarget(), passed), way.choices));
                default -> ways.add(new Way(new State(line.next(), passed), way.choices));
            }
        }
        throw new AssertionError("no path leads past " + wanted);
    }
}
