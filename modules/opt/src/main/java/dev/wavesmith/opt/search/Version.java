package dev.wavesmith.opt.search;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Scope;
import dev.wavesmith.timing.predict.Profile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel at some stage of its tuning, with its profile. No pass adds or removes a loop, so in every version a
 * <em>part</em> is the same: the number of a loop, which stands for its blocks outside inner loops, or {@link #REST}.
 */
record Version(Kernel kernel, Profile profile) {
    /** The code outside all loops. */
    static final int REST = -1;

    /** What passes made of this one. */
    Version rewritten(Kernel rewrite) {
        Instruction[] code = rewrite.flow().code();
        Map<Integer, Integer> byPlace = new HashMap<>();
        for (int at = 0; at < code.length; at++) {
            if (code[at].span() != null) byPlace.put(Scope.place(code[at]), at);
        }
        int[] partners = Arrays.stream(flow().code())
                .mapToInt(old -> byPlace.getOrDefault(Scope.place(old), -1))
                .toArray();
        return new Version(rewrite, profile.movedTo(flow(), rewrite.flow(), partners));
    }

    ControlFlow flow() {
        return kernel.flow();
    }

    @Nullable
    Loop loop(int part) {
        return part == REST ? null : flow().loops().all().get(part);
    }

    List<Instruction> instructions(int part) {
        Loop loop = loop(part);
        List<Instruction> instructions = new ArrayList<>();
        for (int block : loop == null ? IntStream.range(0, flow().blockCount()).toArray() : loop.nodes()) {
            if (isIn(part, block))
                instructions.addAll(Arrays.asList(flow().code()).subList(flow().start(block), flow().end(block)));
        }
        return instructions;
    }

    boolean isIn(int part, int block) {
        return Objects.equals(flow().loops().innermost(block), loop(part));
    }
}
