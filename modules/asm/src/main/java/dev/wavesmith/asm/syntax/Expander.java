package dev.wavesmith.asm.syntax;

import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Directive.Kind;
import dev.wavesmith.isa.program.Source;
import dev.wavesmith.isa.program.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Macros, repeats, includes and conditionals. Text that one of them produces is a {@link Source} of its own, which
 * remembers the line of the main file that it came from; the printer can then put that line back.
 */
final class Expander {
    private final Reader reader;
    private final Names names;
    private final Evaluator evaluator;
    private final List<Path> includeFolders;
    private final MacroSyntax syntax;
    private final Conditionals conditionals;
    private final Limits limits = new Limits();
    private final Set<Path> included = new LinkedHashSet<>();
    private int macroCalls;
    private int openExpansions;
    private boolean countsCalls;
    /** Set by {@code .exitm}, until its macro or repeat has been left. */
    private boolean isLeaving;

    Expander(Reader reader, Names names, Evaluator evaluator, List<Path> includeFolders) {
        this.reader = reader;
        this.names = names;
        this.evaluator = evaluator;
        this.includeFolders = includeFolders;
        this.syntax = new MacroSyntax(names, evaluator);
        this.conditionals = new Conditionals(names, evaluator);
    }

    boolean isLeaving() {
        return isLeaving;
    }

    boolean countsCalls() {
        return countsCalls;
    }

    List<Path> included() {
        return List.copyOf(included);
    }

    void requireClosed() {
        conditionals.requireClosed();
    }

    /** Acts on a directive and returns true, if it is one of this class's. */
    boolean directive(Name name, Scanner in) {
        String directive = name.lowerCase;
        switch (directive) {
            case ".macro", ".purgem", ".altmacro", ".noaltmacro" -> define(name, in);
            case ".rept", ".rep" -> repeat(name, in);
            case ".irp", ".irpc" -> iterate(name, in);
            case ".include" -> include(name, in);
            case ".endm", ".endmacro", ".endr" -> throw in.statementError(directive + " closes nothing");
            case ".exitm" -> {
                if (openExpansions == 0) throw in.statementError(".exitm outside a macro");
                isLeaving = true;
            }
            case ".elseif", ".else", ".endif" -> {
                conditionals.end(directive, in);
                endConditional(name, in);
            }
            default -> {
                if (!Conditionals.opens(directive)) return false;
                conditionals.begin(directive, in);
                endConditional(name, in);
            }
        }
        return true;
    }

    private void define(Name directive, Scanner in) {
        switch (directive.lowerCase) {
            case ".macro" -> {
                Name name = in.name(names);
                if (name.macro != null) throw in.statementError("macro " + name.text + " is already defined");
                name.macro = syntax.definition(in);
            }
            case ".purgem" -> in.name(names).macro = null;
            default -> syntax.alternate = directive.lowerCase.equals(".altmacro");
        }
        reader.add(Kind.EXPANDED, directive, in);
    }

    /** The main file keeps its conditionals, with the branches that were not taken; an expansion drops them. */
    private void endConditional(Name name, Scanner in) {
        if (in.source.expandedFrom() == null) {
            reader.add(Kind.EXPANDED, name, in);
        } else {
            in.skipCode();
            in.endStatement(reader.nextIndex());
        }
    }

    void call(Name name, Macro macro, Scanner in) {
        String[] arguments = syntax.arguments(in, name, macro.parameters());
        Directive call = open(name, in);
        substitute(macro, arguments, macroCalls++, call, in);
        close(call);
    }

    private void repeat(Name name, Scanner in) {
        long count = evaluator.absolute(in);
        if (count < 0) throw in.statementError("the count is negative");
        Macro body = new Macro(List.of(), syntax.repeatBody(in));
        Directive call = open(name, in);
        limits.require(in, body.body(), count);
        boolean goesOn = true;
        for (long i = 0; i < count && goesOn; i++) goesOn = substitute(body, new String[0], macroCalls, call, in);
        close(call);
    }

    private void iterate(Name name, Scanner in) {
        Macro.Parameter parameter = new Macro.Parameter(in.name(names), "", false, false);
        in.take(',');
        List<String> values = syntax.values(in);
        if (name.lowerCase.equals(".irpc")) {
            values = String.join("", values)
                    .chars()
                    .mapToObj(Character::toString)
                    .toList();
        }
        Macro body = new Macro(List.of(parameter), syntax.repeatBody(in));
        Directive call = open(name, in);
        for (String value : values) {
            if (!substitute(body, new String[] {value}, macroCalls, call, in)) break;
        }
        close(call);
    }

    /** Reads one expansion of a body, and returns false if {@code .exitm} ended it. */
    private boolean substitute(Macro macro, String[] arguments, int serial, Directive call, Scanner in) {
        byte[] text = macro.expand(in, arguments, serial, syntax.alternate);
        countsCalls |= macro.countsCalls();
        Source source = new Source(macro.body().source.file(), text, outermost(call));
        int depth = conditionals.depth();
        openExpansions++;
        read(new Scanner(source, 0, text.length, macro.body().line), in);
        openExpansions--;
        if (!isLeaving) return true;
        isLeaving = false;
        conditionals.unwind(depth);
        return false;
    }

    private void include(Name name, Scanner in) {
        Path file = find(in.string(), in);
        included.add(file);
        Directive call = open(name, in);
        try {
            if (Files.size(file) > Limits.EXPANDED_BYTES) throw Limits.tooMuch(in);
            read(Scanner.over(new Source(file.toString(), Files.readAllBytes(file), outermost(call))), in);
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
        close(call);
    }

    /** Looks beside the file that asks, in the working folder, and then in the folders that the user named. */
    private Path find(String name, Scanner in) {
        try {
            List<Path> candidates =
                    new ArrayList<>(List.of(Path.of(in.source.file()).resolveSibling(name), Path.of(name)));
            for (Path folder : includeFolders) candidates.add(folder.resolve(name));
            for (Path candidate : candidates) {
                if (Files.isRegularFile(candidate)) return candidate;
            }
        } catch (InvalidPathException _) {
            throw in.statementError("this is no file name");
        }
        throw in.statementError("cannot find \"" + name + "\"; name its folder with -I");
    }

    private void read(Scanner text, Scanner call) {
        limits.charge(call, text);
        limits.enter(call);
        reader.readAll(text);
        limits.leave();
    }

    private Directive open(Name name, Scanner in) {
        in.expectStatementEnd();
        return new Directive(Kind.EXPANDED, name.text, in.endStatement(reader.nextIndex()));
    }

    private void close(Directive call) {
        boolean isEmpty = call.span() != null && call.span().index() == reader.nextIndex();
        // A call that produced nothing is kept for its text.
        if (isEmpty && call.expandedFrom() == null) reader.emit(call);
    }

    private static Statement outermost(Directive call) {
        Statement outer = call.expandedFrom();
        return outer != null ? outer : call;
    }
}
