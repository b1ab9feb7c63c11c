package dev.wavesmith.llvmir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A metadata value. References are followed one step at a time, so cycles do no harm. */
public final class Metadata {
    private final IrModule module;
    private final String reference;
    private final List<String> tokens;
    private List<List<String>> fields = List.of();
    /** The statement that holds it. */
    final Span statement;

    Metadata(IrModule module, String reference, List<String> tokens, Span statement) {
        this.module = module;
        this.reference = reference;
        this.tokens = tokens;
        this.statement = statement;
    }

    /** The name of a numbered node, such as {@code !12}, or an empty string. */
    public String reference() {
        return reference;
    }

    public boolean isTuple() {
        return first().startsWith("!{");
    }

    /** The elements of a tuple; none for anything else. */
    public List<Metadata> elements() {
        if (!isTuple()) return List.of();
        List<Metadata> elements = new ArrayList<>();
        for (List<String> item : Tokens.items(first())) elements.add(module.metadata(item, statement));
        return elements;
    }

    public Optional<String> string() {
        boolean quoted = first().startsWith("!\"") || first().startsWith("\"");
        return quoted ? Optional.of(Names.decode(first())) : Optional.empty();
    }

    /** A typed constant, such as {@code i64 3}. */
    public Optional<Operand> constant() {
        return tokens.size() < 2 || first().startsWith("!") ? Optional.empty() : Optional.of(Operand.of(tokens));
    }

    /** A field of a specialized node, such as the {@code scope} of a {@code DILocation}, unless it is null. */
    public Optional<Metadata> field(String name) {
        if (!first().endsWith(")")) return Optional.empty();
        if (!first().contains(name)) return Optional.empty();
        if (fields.isEmpty()) fields = Tokens.items(first());
        for (List<String> item : fields) {
            if (item.size() > 2 && item.getFirst().equals(name) && !item.get(2).equals("null")) {
                return Optional.of(module.metadata(item.subList(2, item.size()), statement));
            }
        }
        return Optional.empty();
    }

    /** Writes {@code file:line}. */
    public String place() {
        return module.source().place(statement.start());
    }

    /** The value as it stands in the file, after its number if it has one. */
    @Override
    public String toString() {
        return (reference.isEmpty() ? "" : reference + " = ") + String.join(" ", tokens);
    }

    private String first() {
        return tokens.isEmpty() ? "" : tokens.getFirst();
    }
}
