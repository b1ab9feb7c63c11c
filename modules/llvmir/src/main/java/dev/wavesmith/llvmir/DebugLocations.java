package dev.wavesmith.llvmir;

import java.util.Optional;
import java.util.StringJoiner;

/** Source positions from debug metadata, as {@code file:line}. Without debug information they are empty. */
public final class DebugLocations {
    /** Far deeper than real inlining goes; it ends a chain that is a cycle. */
    private static final int LONGEST_CHAIN = 1000;

    private DebugLocations() {}

    public static String of(IrFunction function) {
        return function.subprogram()
                .map(scope -> position(function.module(), scope, scope))
                .orElse("");
    }

    /** The instruction's position and those of the calls that it was inlined through, innermost first. */
    public static String of(IrModule module, Instruction instruction) {
        StringJoiner chain = new StringJoiner(" -> ");
        Optional<Metadata> next = module.debugLocation(instruction);
        for (int depth = 0; next.isPresent() && depth < LONGEST_CHAIN; depth++) {
            Metadata location = next.get();
            chain.add(position(module, location.field("scope").orElse(location), location));
            next = location.field("inlinedAt");
        }
        return chain.toString();
    }

    private static String position(IrModule module, Metadata scope, Metadata withLine) {
        String file = scope.reference().isEmpty()
                ? file(scope)
                : module.scopeFiles.computeIfAbsent(scope.reference(), _ -> file(scope));
        return file + ":" + withLine.field("line").map(Metadata::toString).orElse("0");
    }

    private static String file(Metadata scope) {
        return scope.field("file")
                .flatMap(node -> node.field("filename"))
                .flatMap(Metadata::string)
                .orElse("");
    }
}
