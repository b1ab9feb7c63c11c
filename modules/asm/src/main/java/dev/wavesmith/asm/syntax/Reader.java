package dev.wavesmith.asm.syntax;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Directive.Kind;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Source;
import dev.wavesmith.isa.program.Span;
import dev.wavesmith.isa.program.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns text into statements: labels, assignments, directives and instructions. */
public final class Reader {
    /** In code, these are instructions that nothing is known about. */
    private static final Set<String> DATA = Set.of(
            ".byte", ".short", ".hword", ".2byte", ".word", ".long", ".int", ".4byte", ".quad", ".8byte", ".octa",
            ".float", ".single", ".double", ".ascii", ".asciz", ".string", ".fill", ".zero", ".space", ".skip",
            ".incbin", ".org");
    /** Blocks whose lines are not statements, with the directive that ends each. */
    private static final Map<String, String> RAW_BLOCKS = Map.of(
            ".amdgpu_metadata", ".end_amdgpu_metadata",
            ".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata",
            ".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata",
            ".amd_kernel_code_t", ".end_amd_kernel_code_t");

    private final Names names = new Names();
    private final Evaluator evaluator = new Evaluator(names);
    private final Outline outline = new Outline(names, evaluator);
    private final Consumer<Statement> sink;
    private final Expander expander;
    private final Target target;
    private final InstructionParser instructions;
    private String metadata = "";
    private int count;
    private @Nullable Statement last;

    private Reader(Source source, ReadOptions options, Consumer<Statement> sink) {
        this.sink = sink;
        target = TargetFinder.find(source, options.target());
        instructions = new InstructionParser(names, evaluator, target, options);
        expander = new Expander(this, names, evaluator, options.includeFolders());
        Symbols.predefine(names, target);
        options.symbols().forEach((name, value) -> names.get(name).set(value));
    }

    public static Parsed read(Source source, ReadOptions options) {
        List<Statement> statements = new ArrayList<>();
        Reader reader = new Reader(source, options, statements::add);
        int tail = reader.readFile(source);
        List<Parsed.Part> parts = reader.outline.parts(statements, reader.target);
        return new Parsed(
                source, reader.target, statements, parts, reader.metadata, tail, reader.expander.countsCalls());
    }

    /** Hands each statement to {@code sink} and keeps none. Returns the files that were included. */
    public static List<Path> stream(Source source, ReadOptions options, Consumer<Statement> sink) {
        Reader reader = new Reader(source, options, sink);
        reader.readFile(source);
        return reader.expander.included();
    }

    /** Returns where the last statement ends. */
    private int readFile(Source source) {
        Scanner in = Scanner.over(source);
        readAll(in);
        expander.requireClosed();
        return in.lead();
    }

    void readAll(Scanner in) {
        while (!expander.isLeaving() && in.nextStatement()) statement(in);
    }

    int nextIndex() {
        return count;
    }

    /** Ends a directive that has been read as far as was needed. */
    void add(Kind kind, Name name, Scanner in) {
        in.skipCode();
        emit(new Directive(kind, name.text, in.endStatement(nextIndex())));
    }

    void emit(Statement statement) {
        count++;
        last = statement;
        sink.accept(statement);
    }

    private void statement(Scanner in) {
        if (Scanner.isDigit(in.peek())) {
            localLabel(in);
            return;
        }
        if (!in.atWord() && in.peek() != '"') throw in.unexpected("an instruction, a directive or a label");
        Name name = in.name(names);
        int next = in.peek();
        Macro macro = name.macro;
        if (next == ':' && in.charAt(in.at + 1) != ':') {
            label(name, in);
        } else if (next == '=' && in.charAt(in.at + 1) != '=') {
            in.at++;
            Symbols.assign(name, in, evaluator);
            add(Kind.OTHER, name, in);
        } else if (macro != null) {
            expander.call(name, macro, in);
        } else if (name.text.startsWith(".")) {
            if (!expander.directive(name, in)) directive(name, in);
        } else {
            emit(instructions.instruction(in, name, nextIndex()));
        }
    }

    private void localLabel(Scanner in) {
        Name digits = in.word(names);
        in.expect(':');
        addLabel(Evaluator.localLabel(digits.text, ++digits.definitions), in);
    }

    private void label(Name name, Scanner in) {
        if (name.isLabel) throw in.statementError("label '" + name.text + "' is already defined");
        name.isLabel = true;
        in.at++;
        addLabel(name.text, in);
    }

    private void addLabel(String name, Scanner in) {
        Span span = in.endLabel(nextIndex());
        String written = span.code();
        String spelling = written.substring(0, written.length() - 1).strip();
        emit(outline.inCode() ? new Label(name, spelling, span) : new Directive(Kind.OTHER, name, span));
    }

    private void directive(Name name, Scanner in) {
        String directive = name.lowerCase;
        if (outline.inCode() && DATA.contains(directive) && !isPadding(directive)) {
            emit(instructions.data(in, name, nextIndex()));
            return;
        }
        switch (directive) {
            case ".set", ".equ", ".equiv" -> {
                Name symbol = in.name(names);
                in.expect(',');
                Symbols.assign(symbol, in, evaluator);
            }
            case ".err", ".error" ->
                throw in.statementError(in.peek() == '"' ? in.string() : directive + " was reached");
            case ".end" -> in.at = in.end;
            default -> {
                String closer = RAW_BLOCKS.get(directive);
                if (closer == null) outline.directive(directive, in);
                else rawBlock(directive, closer, in);
            }
        }
        boolean isDebug = directive.equals(".loc") || directive.equals(".file") || directive.startsWith(".cfi_");
        add(isDebug ? Kind.DEBUG : Kind.OTHER, name, in);
    }

    /** Compilers fill the space after the last function, straight after aligning it. */
    private boolean isPadding(String directive) {
        return directive.equals(".fill")
                && last instanceof Directive previous
                && previous.name().equals(".p2alignl");
    }

    private void rawBlock(String opener, String closer, Scanner in) {
        in.nextLine();
        int start = in.at;
        while (in.at < in.end) {
            int lineStart = in.at;
            while (in.charAt(in.at) == ' ' || in.charAt(in.at) == '\t') in.at++;
            if (in.charAt(in.at) == '.' && in.word(names).text.equals(closer)) {
                if (opener.equals(".amdgpu_metadata"))
                    metadata = in.text(start, lineStart).replace("\r", "");
                return;
            }
            in.nextLine();
        }
        throw in.statementError("no " + closer + " closes this");
    }
}
