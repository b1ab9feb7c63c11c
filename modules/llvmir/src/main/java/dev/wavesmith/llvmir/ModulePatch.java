package dev.wavesmith.llvmir;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Changes to a module. New declarations and metadata go at its end. */
public final class ModulePatch {
    private static final String USED = "llvm.used";

    private final IrModule module;
    private final SourceText source;
    private final Patch patch;
    private final Set<IrFunction> changed = new HashSet<>();
    private final Set<String> declarations = new TreeSet<>();
    private final Map<String, Integer> removedCalls = new HashMap<>();
    private final StringBuilder globals = new StringBuilder();
    private final List<String> used = new ArrayList<>();
    private final StringBuilder metadata = new StringBuilder();
    private long nextMetadata;

    public ModulePatch(IrModule module) {
        this.module = module;
        this.source = module.source();
        this.patch = new Patch(source);
        this.nextMetadata = module.firstFreeMetadataNumber();
    }

    /** Threads may apply their functions' changes side by side. */
    public void apply(FunctionPatch change) {
        if (change.isEmpty()) return;
        Patch splices = change.finish();
        synchronized (this) {
            changed.add(change.function());
            patch.addAll(splices);
            for (String callee : change.removedCallees()) removedCalls.merge(callee, 1, Integer::sum);
        }
    }

    /** Declares a function, unless the module does. */
    public void declare(String name, String returnType, String parameterTypes) {
        if (module.declarations.containsKey(name)) return;
        declarations.add("declare " + returnType + " @" + name + "(" + parameterTypes + ")\n");
    }

    /** Drops a function's declaration if all its uses were calls that the changes so far have removed. */
    public void undeclareIfUnused(String name) {
        Span declaration = module.declarations.get(name);
        if (declaration != null && module.mentions(name) == 1 + removedCalls.getOrDefault(name, 0))
            patch.removeLine(declaration.start(), declaration.end());
    }

    /** Adds a C string in the GPU's global memory, in a section of its own, which no optimizer or linker drops. */
    public void addKeptString(String name, String linkage, String section, String text) {
        String type = "[" + (text.getBytes(UTF_8).length + 1) + " x i8]";
        globals.append("@" + name + " = " + linkage + " addrspace(1) constant " + type + " c"
                        + Names.quote(text + '\0'))
                .append(", section " + Names.quote(section) + ", align 1\n");
        used.add("ptr addrspace(1) @" + name);
    }

    /** Takes a number for a metadata node, which {@link #defineMetadata} must then define. */
    public String reserveMetadata() {
        return "!" + nextMetadata++;
    }

    public void defineMetadata(String reference, String node) {
        metadata.append(reference + " = " + node + "\n");
    }

    /** Gives a numbered node another value. */
    public void redefineMetadata(Metadata old, String node) {
        patch.replace(old.statement.start(), old.statement.end(), old.reference() + " = " + node);
    }

    /** Removes numbered nodes that {@code owner} no longer refers to, unless something else refers to one of them. */
    public void removeMetadataOf(Metadata owner, Collection<Metadata> nodes) {
        Map<String, Span> doomed = new HashMap<>();
        for (Metadata node : nodes) {
            if (!node.reference().isEmpty() && !node.statement.equals(owner.statement)) {
                doomed.put(node.reference(), node.statement);
            }
        }
        Scanner scanner = new Scanner(source);
        for (int at = source.indexOf("!", 0); at >= 0; at = source.indexOf("!", at + 1)) {
            if (!doomed.containsKey(source.slice(at, scanner.nameEnd(at + 1))) || owner.statement.holds(at)) continue;
            int use = at;
            if (doomed.values().stream().noneMatch(span -> span.holds(use))) return;
        }
        for (Span span : doomed.values()) patch.removeLine(span.start(), span.end());
    }

    /** Adds a node to named metadata, which need not exist yet. */
    public void appendToNamedMetadata(String name, String reference) {
        Span span = module.namedMetadata.get(name);
        if (span == null) defineMetadata("!" + name, "!{" + reference + "}");
        else patch.insert(span.end() - 1, (module.namedMetadata(name).isEmpty() ? "" : ", ") + reference);
    }

    /** All the changes. Without any, the patch is empty. */
    public Patch finish() {
        if (!changed.isEmpty()) {
            for (Span directive : UseListOrders.shared(module, changed))
                patch.removeLine(directive.start(), directive.end());
        }
        if (!used.isEmpty()) extendUsed();
        if (!globals.isEmpty() && module.globalsEnd > 0) {
            patch.insert(module.globalsEnd, "\n" + globals.substring(0, globals.length() - 1));
        } else if (!globals.isEmpty()) {
            patch.insert(
                    module.functions().isEmpty()
                            ? source.length()
                            : module.functions().getFirst().start,
                    globals + "\n");
        }
        String tail = String.join("", declarations) + metadata;
        if (!tail.isEmpty()) patch.insert(source.length(), source.length() == 0 ? tail : "\n" + tail);
        return patch;
    }

    /** The array's type names its length, so the whole definition is written anew. */
    private void extendUsed() {
        Span old = module.globals.get(USED);
        List<String> tokens = module.tokens(old);
        int keyword = tokens.indexOf("global");
        String pointer = "ptr";
        List<String> entries = new ArrayList<>();
        if (old != null) {
            if (keyword < 0 || keyword + 2 >= tokens.size()) throw source.error(old.start(), "expected an array");
            for (List<String> entry : Tokens.items(tokens.get(keyword + 2))) {
                pointer = Operand.of(entry).type();
                entries.add(String.join(" ", entry));
            }
        }
        for (String entry : used) {
            boolean sameSpace = entry.startsWith(pointer + " @");
            entries.add(sameSpace ? entry : pointer + " addrspacecast (" + entry + " to " + pointer + ")");
        }
        String definition = "@" + USED + " = appending addrspace(1) global [" + entries.size() + " x " + pointer + "] ["
                + String.join(", ", entries) + "], section \"llvm.metadata\"";
        if (old == null) globals.append(definition).append('\n');
        else patch.replace(old.start(), old.end(), definition);
    }
}
