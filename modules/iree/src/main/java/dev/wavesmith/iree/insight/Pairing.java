package dev.wavesmith.iree.insight;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds each function of one bundle in another, although the compiler numbered it anew or another device ran it. */
final class Pairing {
    /** Either side is null if the function ran only on the other. */
    record Pair(@Nullable FunctionTimes before, @Nullable FunctionTimes after) {}

    /** From the strictest to the loosest. Each pairs what those before it left. */
    private static final List<Function<FunctionTimes, String>> KEYS = List.of(
            function -> function.device() + " " + function.name(),
            function -> function.device() + " " + unnumbered(function.name()),
            FunctionTimes::name,
            function -> unnumbered(function.name()));

    private Pairing() {}

    /** Functions that a key cannot tell apart pair in the order of the lists. */
    static List<Pair> of(List<FunctionTimes> before, List<FunctionTimes> after) {
        List<Pair> pairs = new ArrayList<>();
        List<FunctionTimes> left = before;
        List<FunctionTimes> right = after;
        for (Function<FunctionTimes, String> key : KEYS) {
            Map<String, Queue<FunctionTimes>> candidates = new LinkedHashMap<>();
            for (FunctionTimes function : right) {
                candidates
                        .computeIfAbsent(key.apply(function), _ -> new ArrayDeque<>())
                        .add(function);
            }
            List<FunctionTimes> unpaired = new ArrayList<>();
            for (FunctionTimes function : left) {
                Queue<FunctionTimes> same = candidates.get(key.apply(function));
                if (same == null || same.isEmpty()) unpaired.add(function);
                else pairs.add(new Pair(function, same.remove()));
            }
            left = unpaired;
            right = candidates.values().stream().flatMap(Queue::stream).toList();
        }
        for (FunctionTimes function : left) pairs.add(new Pair(function, null));
        for (FunctionTimes function : right) pairs.add(new Pair(null, function));
        return pairs;
    }

    /** IREE names a function as in {@code main$async_dispatch_12_matmul_64x64_f32}. */
    static String unnumbered(String name) {
        return name.replaceFirst("dispatch_\\d+", "dispatch");
    }
}
