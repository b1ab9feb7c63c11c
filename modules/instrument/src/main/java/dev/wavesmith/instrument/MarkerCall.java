package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions that source code calls to ask for a named marker. Nothing defines them; the pass replaces the calls. */
enum MarkerCall {
    ENTER,
    EXIT,
    POINT,
    DATA;

    private static final Map<String, MarkerCall> BY_NAME = new HashMap<>();

    static {
        for (MarkerCall call : values()) {
            BY_NAME.put(call.function(), call);
            BY_NAME.put("__sqtt_named_marker_" + call.name().toLowerCase(Locale.ROOT), call);
        }
    }

    static Set<String> functions() {
        return BY_NAME.keySet();
    }

    /** The call with this function's name, which is also the text of its placeholder. */
    static @Nullable MarkerCall named(String name) {
        return BY_NAME.get(name);
    }

    /**
     * Stands in for the call while the optimizer runs. A call to an unknown function would make a kernel ask for every
     * implicit argument. Being convergent, the placeholder is not copied into both sides of a divergent branch, where a
     * wave would run it twice. It does not assemble, so a build that skips the late stage fails.
     */
    String placeholder(Instruction call) {
        List<String> arguments = switch (this) {
            case EXIT -> List.of();
            case ENTER, POINT -> List.of(call.argument(0).toString());
            case DATA -> List.of(call.argument(0).toString(), call.argument(1).toString());
        };
        String constraints = "v,".repeat(arguments.size()) + "~{memory}";
        return "call void asm sideeffect " + Names.quote(function()) + ", " + Names.quote(constraints) + "("
                + String.join(", ", arguments) + ") convergent nounwind";
    }

    private String function() {
        return "sqtt_marker_" + name().toLowerCase(Locale.ROOT);
    }
}
