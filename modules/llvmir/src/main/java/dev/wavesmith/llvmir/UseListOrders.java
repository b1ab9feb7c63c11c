package dev.wavesmith.llvmir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The {@code uselistorder} directives of globals and constants. Each must list every use in the whole module. */
public final class UseListOrders {
    private UseListOrders() {}

    /**
     * Drops those that LLVM may print but then refuse to read. LLVM 19 miscounts the uses of plain constants, whose
     * order steers nothing. A global is at the same risk where an expression in a debug record or in metadata uses it.
     */
    public static Patch dropUnreliable(IrModule module) {
        Patch patch = new Patch(module.source());
        Set<String> inMetadata = globalsInMetadata(module);
        for (Span directive : shared(module, Set.of())) {
            String value = value(module, directive).value();
            if (!value.startsWith("@") || inMetadata.contains(value))
                patch.removeLine(directive.start(), directive.end());
        }
        return patch;
    }

    /** All of them, but for those that stand in the {@code skipped} functions. */
    static List<Span> shared(IrModule module, Set<IrFunction> skipped) {
        List<Span> directives = new ArrayList<>(module.useListOrders);
        for (IrFunction function : module.functions()) {
            if (skipped.contains(function)) continue;
            for (Span directive : function.useListOrders()) {
                if (!value(module, directive).isLocal()) directives.add(directive);
            }
        }
        return directives;
    }

    private static Operand value(IrModule module, Span directive) {
        List<String> tokens = module.tokens(directive);
        return Operand.of(tokens.subList(1, tokens.size()));
    }

    private static Set<String> globalsInMetadata(IrModule module) {
        SourceText source = module.source();
        Scanner scanner = new Scanner(source);
        Set<String> names = new HashSet<>();
        boolean inMetadata = false;
        int previous = 0;
        for (int name : module.globalNames) {
            int lineBreak = name;
            while (lineBreak > previous && source.bytes[lineBreak] != '\n') lineBreak--;
            if (lineBreak > previous) inMetadata = "#!".indexOf(source.byteAt(scanner.skipTrivia(lineBreak))) >= 0;
            if (inMetadata) names.add(source.slice(name, scanner.nameEnd(name + 1)));
            previous = name;
        }
        return names;
    }
}
