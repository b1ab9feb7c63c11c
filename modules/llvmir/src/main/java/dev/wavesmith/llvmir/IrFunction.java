package dev.wavesmith.llvmir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A function that the module defines. */
public final class IrFunction {
    private final IrModule module;
    private final String name;
    final int start;
    final int nameEnd;
    final int bodyStart;
    final int end;
    private volatile @Nullable List<Span> useListOrders;

    IrFunction(IrModule module, String name, int start, int nameEnd, int bodyStart, int end) {
        this.module = module;
        this.name = name;
        this.start = start;
        this.nameEnd = nameEnd;
        this.bodyStart = bodyStart;
        this.end = end;
    }

    public IrModule module() {
        return module;
    }

    public String name() {
        return name;
    }

    /** Parses the body anew. */
    public FunctionBody body() {
        FunctionBody body = new FunctionBody(this, module.source());
        useListOrders = body.useListOrders();
        return body;
    }

    List<Span> useListOrders() {
        List<Span> known = useListOrders;
        return known != null ? known : body().useListOrders();
    }

    public boolean hasCallingConvention(String convention) {
        return Tokens.of(module.source().slice(start, nameEnd)).contains(convention);
    }

    /** Whether it has an attribute without a value, such as {@code optnone}. */
    public boolean hasAttribute(String keyword) {
        return attributes().contains(keyword);
    }

    /** The value of a string attribute such as {@code target-cpu}, or an empty string. */
    public String attribute(String key) {
        List<String> attributes = attributes();
        int at = attributes.indexOf('"' + key + '"');
        boolean valued =
                at >= 0 && at + 2 < attributes.size() && attributes.get(at + 1).equals("=");
        return valued ? Names.decode(attributes.get(at + 2)) : "";
    }

    /** Its {@code DISubprogram}. */
    public Optional<Metadata> subprogram() {
        String reference = Tokens.after(suffix(), "!dbg");
        return reference.isEmpty() ? Optional.empty() : Optional.of(module.metadata(reference, start));
    }

    /** The tokens between the name and the body; the first is the parameter list. */
    List<String> suffix() {
        List<String> tokens = Tokens.of(module.source().slice(nameEnd, bodyStart));
        if (tokens.isEmpty() || !tokens.getFirst().startsWith("(")) {
            throw module.source().error(start, "this function has no parameter list");
        }
        return tokens;
    }

    /** The first number that the parameters leave free. */
    long unnamedParameters() {
        long next = 0;
        for (List<String> parameter : Tokens.items(suffix().getFirst())) {
            if (parameter.isEmpty() || parameter.getFirst().equals("...")) continue;
            boolean named = parameter.size() > 1 && parameter.getLast().startsWith("%");
            String number = named ? parameter.getLast().substring(1) : Long.toString(next);
            next = new Operand("i32", number).integer().orElse(next - 1) + 1;
        }
        return next;
    }

    private List<String> attributes() {
        List<String> attributes = new ArrayList<>();
        for (String token : suffix()) {
            if (token.startsWith("#")) attributes.addAll(module.attributeGroup(token));
            else attributes.add(token);
        }
        return attributes;
    }
}
