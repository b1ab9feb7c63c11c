package dev.wavesmith.asm.stir;

import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Source;
import dev.wavesmith.isa.program.Span;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the functions of a {@code .stir} file. Instructions outside any {@code st.func} make one function. */
public final class StirReader {
    private final Tokens in;
    private final Target target;
    private final List<Kernel> functions = new ArrayList<>();

    private StirReader(Source source, Target target) {
        this.in = new Tokens(source);
        this.target = target;
    }

    public static List<Kernel> read(String file, byte[] utf8, Target target) {
        StirReader reader = new StirReader(new Source(file, utf8, null), target);
        while (!reader.in.peek().isEmpty()) reader.function();
        return List.copyOf(reader.functions);
    }

    private void function() {
        boolean isBare = !in.take("st.func");
        String name = "main";
        if (!isBare) {
            in.expect("@");
            name = in.word();
            in.expect("(");
            in.expect(")");
            in.expect("{");
        }
        List<Statement> body = new ArrayList<>();
        Set<String> labels = new HashSet<>();
        while (isBare ? !in.peek().isEmpty() && !in.peek().equals("st.func") : !in.take("}")) {
            Statement statement = statement(body.size());
            if (statement instanceof Label label && !labels.add(label.name())) {
                throw new InputException(label.location() + ":1: label '" + label.name() + "' is already defined");
            }
            body.add(statement);
        }
        functions.add(new Kernel(new Kernel.Header(name, target, true, target.defaultWaveSize(), Map.of()), body));
    }

    private Statement statement(int index) {
        Span span = in.span(index);
        if (in.take("^")) {
            String name = in.word();
            in.expect(":");
            // Later writers mark a block that is also a label; here every block is.
            if (in.take("{")) {
                in.expect("label");
                in.expect("}");
            }
            return Label.ofBlock(name, span);
        }
        if (!in.isBeforeColon()) return new StirInstructionParser(in, target).statement(index);
        String name = in.word();
        in.expect(":");
        return name.equals(StirPrinter.SUCCESSORS) ? successors(span.line()) : new Label(name, name, span);
    }

    private Directive successors(int line) {
        List<String> blocks = new ArrayList<>();
        while (in.line() == line && in.take("^")) {
            blocks.add(in.word());
            in.take(",");
        }
        return new Directive(Directive.Kind.SUCCESSORS, StirPrinter.SUCCESSORS, blocks);
    }
}
