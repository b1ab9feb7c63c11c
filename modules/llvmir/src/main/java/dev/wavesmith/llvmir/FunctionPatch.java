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
    private static final Pattern INCOMING_BLOCK = Pattern.compile("(" + NAME + ")(\\s*+])");
    private static final Pattern NAME_OR_STRING = Pattern.compile(NAME + "|\"[^\"]*+\"|;.*+");
    private static final Set<String> AGAINST_INLINING = Set.of("noinline", "optnone");

    private final FunctionBody body;
    private final IrFunction function;
    private final SourceText source;
    private final Patch patch;
    /** For each block that was split, the label of its last part. */
    private final Map<Integer, String> lastParts = new HashMap<>();

    private final Set<Integer> removed = new HashSet<>();
    private int firstSplit = Integer.MAX_VALUE;

    public FunctionPatch(FunctionBody body) {
        this.body = body;
        this.function = body.function();
        this.source = function.module().source();
        this.patch = new Patch(source);
    }

    public boolean isEmpty() {
        return patch.isEmpty();
    }

    public void insertBefore(int index, String instruction) {
        insertLine(index, "  " + instruction);
    }

    /** Starts a new block. The instruction inserted last must be a terminator. */
    public void startBlockBefore(int index, String label) {
        insertLine(index, "\n" + label + ":");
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

    /** The function's new text, with everything repaired that the changes have broken. */
    String finish() {
        for (Span directive : body.useListOrders()) patch.removeLine(directive.start(), directive.end());
        if (!lastParts.isEmpty()) redirectPhis();
        Map<String, String> renamed = keepAllocasStatic();
        String text = patch.result(function.start, function.end);
        if (renamed.isEmpty()) return text;
        return NAME_OR_STRING
                .matcher(text)
                .replaceAll(name -> Matcher.quoteReplacement(renamed.getOrDefault(name.group(), name.group())));
    }

    private void insertLine(int index, String line) {
        patch.insert(source.indentStart(body.instructions().get(index).start), line + "\n");
    }

    private void redirectPhis() {
        Map<String, String> moved = new HashMap<>();
        lastParts.forEach((block, label) -> moved.put(body.label(block), "%" + label));
        for (Instruction phi : body.instructions()) {
            if (!phi.is("phi")) continue;
            Matcher incoming = INCOMING_BLOCK.matcher(phi.text());
            while (incoming.find()) {
                String label = moved.get(Names.decode(incoming.group(1)));
                if (label != null) patch.replace(phi.start + incoming.start(1), phi.start + incoming.end(1), label);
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
