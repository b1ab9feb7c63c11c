package dev.wavesmith.llvmir;

import java.util.Optional;
import java.util.StringJoiner;

/** Source positions from debug metadata, as {@code file:line}. Without debug information they are empty. */
public final class DebugLocations {
    /** Far deeper than real inlining goes; it ends a chain that is a cycle. */
    private static final int LONGEST_CHAIN = 1000;

    private DebugLocations() {}

    public static String of(IrFunction function) {
        return function.subprogram().map(scope -> position(scope, scope)).orElse("");
    }

    /** The instruction's position and those of the calls that it was inlined through, innermost first. */
    public static String of(IrModule module, Instruction instruction) {
        StringJoiner chain = new StringJoiner(" -> ");
        Optional<Metadata> next = module.debugLocation(instruction);
        for (int depth = 0; next.isPresent() && depth < LONGEST_CHAIN; depth++) {
            Metadata location = next.get();
            chain.add(position(location.field("scope").orElse(location), location));
            next = location.field("inlinedAt");
        }
        return chain.toString();
    }

    private static String position(Metadata scope, Metadata withLine) {
        String file = scope.field("file")
                .flatMap(node -> node.field("filename"))
                .flatMap(Metadata::string)
                .orElse("");
        return file + ":" + withLine.field("line").map(Metadata::toString).orElse("0");
    }
}
