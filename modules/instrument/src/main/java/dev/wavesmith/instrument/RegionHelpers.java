package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.markers.MarkerWord;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the functions that only open a region for their caller, or only close one, as a guard object's constructor and
 * destructor do. Function markers around them would pair up with the region's.
 */
final class RegionHelpers {
    private static final int DEEPEST_CALL = 64;

    private final Map<String, DeviceFunction> functions = new HashMap<>();
    /** For each function, the flag of the one thing that it does, or 0 if it does both or neither. */
    private final Map<String, Integer> effects = new HashMap<>();

    private RegionHelpers(List<DeviceFunction> all) {
        for (DeviceFunction function : all) functions.put(function.function().name(), function);
    }

    static Set<DeviceFunction> among(List<DeviceFunction> all) {
        Set<DeviceFunction> helpers = new HashSet<>();
        if (all.stream().allMatch(function -> function.requested().isEmpty())) return helpers;
        RegionHelpers search = new RegionHelpers(all);
        for (DeviceFunction function : all) {
            if (search.effect(function.function().name(), 0) != 0) helpers.add(function);
        }
        return helpers;
    }

    private int effect(String name, int depth) {
        DeviceFunction function = functions.get(name);
        if (function == null || depth > DEEPEST_CALL) return 0;
        // The provisional value ends a recursion.
        Integer known = effects.putIfAbsent(name, 0);
        if (known != null) return known;
        int flags = 0;
        for (Site site : function.requested()) flags |= flags(site.mark(), function.values());
        for (Instruction call : function.calls()) flags |= effect(call.callee(), depth + 1);
        int effect = MarkerWord.enters(flags) == MarkerWord.exits(flags) ? 0 : flags;
        effects.put(name, effect);
        return effect;
    }

    private static int flags(Mark mark, LocalValues values) {
        return switch (mark) {
            case Mark.Named named -> named.flags();
            case Mark.Exit _ -> MarkerWord.EXIT;
            case Mark.Numeric numeric -> (int) values.knownBits(numeric.word()) & (MarkerWord.ENTER | MarkerWord.EXIT);
            case Mark.FunctionEdge _, Mark.Address _ -> 0;
        };
    }
}
