package dev.wavesmith.llvmir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Changes to one function. Instructions are named by their index in the body. New values and blocks must have names,
 * so that the numbers of the old ones stay in order.
 */
public final class FunctionPatch {
    private static final String NAME = "%(?:[-\\w$.]++|\"[^\"]*+\")";
    private static final Pattern NAME_OR_STRING = Pattern.compile(NAME + "|\"[^\"]*+\"|;.*+");
    private static final Set<String> AGAINST_INLINING = Set.of("noinline", "optnone");

    private final FunctionBody body;
    private final IrFunction function;
    private final SourceText source;
    private final Patch patch;
    /** For each block that was split, the label of its last part. */
    private final Map<Integer, String> lastParts = new HashMap<>();

    private final Set<Integer> removed = new HashSet<>();
    /** Lines that go before one instruction, which become one splice. */
    private final StringBuilder lines = new StringBuilder();

    private int linesBefore;
    private int firstSplit = Integer.MAX_VALUE;

    public FunctionPatch(FunctionBody body) {
        this.body = body;
        this.function = body.function();
        this.source = function.module().source();
        this.patch = new Patch(source);
    }

    public boolean isEmpty() {
        return patch.isEmpty() && lines.isEmpty();
    }

    public void insertBefore(int index, String instruction) {
        newLineBefore(index).append(instruction).append('\n');
    }

    /** Starts an instruction, for a caller that writes it in parts and ends it with a line break. */
    public StringBuilder newLineBefore(int index) {
        return linesBefore(index).append("  ");
    }

    /** Starts a new block. The instruction inserted last must be a terminator. */
    public void startBlockBefore(int index, String label) {
        linesBefore(index).append('\n').append(label).append(":\n");
        lastParts.put(body.instructions().get(index).block(), label);
        firstSplit = Math.min(firstSplit, index);
    }

    /** Removes an instruction that defines no value. */
    public void remove(int index) {
        if (!removed.add(index)) return;
        Instruction instruction = body.instructions().get(index);
        patch.removeLine(instruction.start, instruction.end);
    }

    /** Makes even an unoptimized build inline the function. */
    public void forceInlining() {
        List<String> suffix = new ArrayList<>();
        for (String token : function.suffix()) {
            if (token.startsWith("#")) suffix.addAll(function.module().attributeGroup(token));
            else suffix.add(token);
        }
        suffix.removeAll(AGAINST_INLINING);
        // Attributes come after the parameters, the address's significance and the address space.
        int at = 1;
        while (at < suffix.size() && suffix.get(at).matches("(local_)?unnamed_addr|addrspace.*")) at++;
        suffix.add(at, "alwaysinline");
        patch.replace(function.nameEnd, function.bodyStart, String.join(" ", suffix) + " ");
    }

    IrFunction function() {
        return function;
    }

    List<String> removedCallees() {
        List<String> callees = new ArrayList<>();
        for (int index : removed) callees.add(body.instructions().get(index).callee());
        return callees;
    }

    /** The changes, with everything repaired that they have broken. */
    Patch finish() {
        flushLines();
        for (Span directive : body.useListOrders()) patch.removeLine(directive.start(), directive.end());
        if (!lastParts.isEmpty()) redirectPhis();
        Map<String, String> renamed = keepAllocasStatic();
        patch.sort();
        if (renamed.isEmpty()) return patch;
        String text = NAME_OR_STRING
                .matcher(patch.result(function.start, function.end))
                .replaceAll(name -> Matcher.quoteReplacement(renamed.getOrDefault(name.group(), name.group())));
        return new Patch(source).replace(function.start, function.end, text);
    }

    private StringBuilder linesBefore(int index) {
        if (index != linesBefore) flushLines();
        linesBefore = index;
        return lines;
    }

    private void flushLines() {
        if (lines.isEmpty()) return;
        patch.insert(source.indentStart(body.instructions().get(linesBefore).start), lines.toString());
        lines.setLength(0);
    }

    private void redirectPhis() {
        Map<String, String> moved = new HashMap<>();
        lastParts.forEach((block, label) -> moved.put(body.label(block), "%" + label));
        Scanner scanner = new Scanner(source);
        for (Instruction phi : body.instructions()) {
            if (!phi.is("phi")) continue;
            for (int at = phi.start; at < phi.end; at++) {
                if (source.bytes[at] != '%') continue;
                int end = scanner.nameEnd(at + 1);
                boolean incomingBlock = source.byteAt(scanner.skipTrivia(end)) == ']';
                String label = incomingBlock ? moved.get(Names.decode(source.slice(at, end))) : null;
                if (label != null) patch.replace(at, end, label);
                at = end - 1;
            }
        }
    }

    /** An alloca outside the entry block needs a dynamic stack, so those behind a split move to the top. */
    private Map<String, String> keepAllocasStatic() {
        Map<String, String> renamed = new HashMap<>();
        List<Instruction> instructions = body.instructions();
        for (int i = firstSplit; i < instructions.size() && instructions.get(i).block() == 0; i++) {
            Instruction alloca = instructions.get(i);
            if (!alloca.is("alloca")
                    || alloca.hasVariableCount()
                    || alloca.result().isEmpty()) continue;
            renamed.put(alloca.result(), "%hoisted.alloca" + i);
            patch.insertFirst(source.indentStart(instructions.getFirst().start), "  " + alloca.text() + "\n");
            // An unnamed value takes over its number, in case the text leaves later numbers implicit.
            if (alloca.result().matches("%\\d+")) patch.replace(alloca.start, alloca.end, "freeze i1 false");
            else remove(i);
        }
        return renamed;
    }
}
