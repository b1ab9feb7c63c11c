package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says what the addresses in a kernel stand for, in terms that survive moving its code. A label stands for its pair of
 * blocks. A literal that the assembler counts from its own place, such as {@code f@rel32@lo+4}, is right only at its
 * distance from {@code s_getpc_b64}, so it also stands for every instruction between the two.
 */
final class Addresses {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\w.$]+|\\S");
    private static final long ANCHOR = Hash.of(0, "anchor");
    private static final int NO_PC = -1;

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Pairing.Side side;
    private final Map<Integer, Long> meanings = new HashMap<>();
    /** The index of the instruction after each label. */
    private @Nullable Map<String, Integer> labels;

    private @Nullable Instruction pinned;

    Addresses(Kernel kernel, Pairing.Side side) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.side = side;
        for (int block : flow.graph().reversePostOrder()) scan(block);
    }

    /** What the instruction at an index takes from the layout, or 0 if nothing. */
    long meaning(int at) {
        return meanings.isEmpty() ? 0 : meanings.getOrDefault(at, 0L);
    }

    /** An instruction whose address arithmetic breaks if any code moves, if there is one. */
    @Nullable
    Instruction pinned() {
        return pinned;
    }

    private void scan(int block) {
        int pc = NO_PC;
        int pcCount = 0;
        boolean pcIsUsed = true;
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = flow.code()[at];
            if (readsPc(instruction)) {
                if (!pcIsUsed) pinIfNeeded(pc);
                pc = at;
                pcIsUsed = false;
                meanings.put(at, (long) ++pcCount);
            }
            Operand.Symbol symbol = instruction.symbol();
            if (symbol == null || instruction.is(Kind.BRANCH) || instruction.is(Kind.CONDITIONAL_BRANCH)) continue;
            pcIsUsed = true;
            meanings.put(at, Hash.of(meaningOf(symbol, at, pc), pcCount));
        }
        if (!pcIsUsed) pinIfNeeded(pc);
    }

    private void pinIfNeeded(int pc) {
        if (pinned == null && !PcUses.onlyPrefetch(kernel, pc)) pinned = flow.code()[pc];
    }

    private long meaningOf(Operand.Symbol symbol, int at, int pc) {
        Integer first = labels().get(symbol.name());
        long hash = first == null ? 0 : place(first, at);
        boolean isAnchored = false;
        for (Matcher token = TOKEN.matcher(symbol.text()); token.find(); ) {
            if (first != null && token.group().equals(symbol.name())) continue;
            Integer place = labels().get(token.group());
            boolean isAnchor = place != null && pc != NO_PC && place == pc + 1;
            isAnchored |= isAnchor;
            if (place == null) hash = Hash.of(hash, token.group());
            else hash = Hash.of(hash, isAnchor ? ANCHOR : place(place, at));
        }
        boolean countsFromItself =
                !isAnchored && (first != null || symbol.text().contains("rel"));
        if (!countsFromItself || flow.code()[at].is(Kind.CALL)) return hash;
        if (pc == NO_PC) pinned = flow.code()[at];
        for (int between = pc + 1; pc != NO_PC && between < at; between++) {
            hash = Hash.of(hash, Shape.of(flow.code()[between], Behaviour.of(flow.code()[between])));
        }
        return hash;
    }

    /** What a label before the instruction at {@code index} stands for, to the instruction at {@code user}. */
    private long place(int index, int user) {
        int block = flow.blockOf(index);
        int pair = index == flow.start(block) ? side.pairAt(block) : Pairing.NONE;
        if (pair == Pairing.NONE) pinned = flow.code()[user];
        return Hash.of(1, pair);
    }

    private Map<String, Integer> labels() {
        if (labels != null) return labels;
        labels = new HashMap<>();
        int next = 0;
        for (Statement statement : kernel.statements()) {
            if (statement instanceof Instruction) next++;
            else if (statement instanceof Label label && startsCode(next)) labels.put(label.name(), next);
        }
        return labels;
    }

    /** Other labels name data, and are compared by name. */
    private boolean startsCode(int index) {
        if (index > 0 && readsPc(flow.code()[index - 1])) return true;
        return index < flow.code().length && flow.graph().isReachable(flow.blockOf(index));
    }

    private static boolean readsPc(Instruction instruction) {
        if (instruction.is(Kind.JUMP)) return instruction.is("s_add_pc_i64");
        return instruction.is(Kind.SALU) && (instruction.is("s_getpc_b64") || instruction.is("s_get_pc_i64"));
    }
}
