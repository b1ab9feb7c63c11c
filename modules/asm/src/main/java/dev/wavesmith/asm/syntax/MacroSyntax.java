package dev.wavesmith.asm.syntax;

import dev.wavesmith.asm.syntax.Macro.Parameter;
import dev.wavesmith.base.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the parameters and bodies of macros and repeats, and the arguments of their calls. */
final class MacroSyntax {
    private static final Set<String> MACRO_OPENERS = Set.of(".macro");
    private static final Set<String> MACRO_CLOSERS = Set.of(".endm", ".endmacro");
    private static final Set<String> REPEAT_OPENERS = Set.of(".rep", ".rept", ".irp", ".irpc");
    private static final Set<String> REPEAT_CLOSERS = Set.of(".endr");
    /** Blanks around one of these do not end an argument. */
    private static final String OPERATORS = "+-~/*=|^&!<>";

    private final Names names;
    private final Evaluator evaluator;
    /** Whether {@code .altmacro} is on. */
    boolean alternate;

    MacroSyntax(Names names, Evaluator evaluator) {
        this.names = names;
        this.evaluator = evaluator;
    }

    /** Reads from after the macro's name through {@code .endm}. */
    Macro definition(Scanner in) {
        List<Parameter> parameters = new ArrayList<>();
        in.take(',');
        while (!in.atStatementEnd()) {
            Name name = in.name(names);
            String qualifier = in.take(':') ? in.name(names).text : "";
            if (!qualifier.isEmpty() && !qualifier.equals("req") && !qualifier.equals("vararg")) {
                throw in.error("a parameter is qualified by 'req' or 'vararg', not by '" + qualifier + "'");
            }
            String fallback = in.take('=') ? argument(in) : "";
            parameters.add(new Parameter(name, fallback, qualifier.equals("req"), qualifier.equals("vararg")));
            in.take(',');
        }
        return new Macro(parameters, body(in, MACRO_OPENERS, MACRO_CLOSERS, ".endm"));
    }

    /** Reads from the end of a repeat's first line through {@code .endr}. */
    Scanner repeatBody(Scanner in) {
        return body(in, REPEAT_OPENERS, REPEAT_CLOSERS, ".endr");
    }

    private Scanner body(Scanner in, Set<String> openers, Set<String> closers, String closer) {
        in.expectStatementEnd();
        Scanner start = in.rest();
        start.nextLine();
        int[] depth = {1};
        int end = in.skipUntil(names, word -> {
            if (openers.contains(word)) depth[0]++;
            return closers.contains(word) && --depth[0] == 0;
        });
        if (end < 0) throw in.statementError("no " + closer + " closes this");
        in.expectStatementEnd();
        return new Scanner(in.source, start.at, end, start.line);
    }

    /** One argument for each parameter, given by position or as {@code name=value}. */
    String[] arguments(Scanner in, Name macroName, List<Parameter> parameters) {
        String[] arguments = new String[parameters.size()];
        for (int position = 0; !in.atStatementEnd(); position++) {
            int index = namedParameter(in, parameters, position);
            if (index >= parameters.size()) throw in.error("too many arguments for macro " + macroName.text);
            String argument = parameters.get(index).takesRest() ? in.restOfCode() : argument(in);
            if (argument.length() > Limits.ARGUMENT_BYTES) {
                throw in.statementError("a macro's argument may have " + Texts.count(Limits.ARGUMENT_BYTES, "byte"));
            }
            if (!argument.isEmpty()) arguments[index] = argument;
            in.take(',');
        }
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] != null) continue;
            Parameter parameter = parameters.get(i);
            if (parameter.isRequired()) {
                throw in.error("macro " + macroName.text + " needs a value for '" + parameter.name().text + "'");
            }
            arguments[i] = parameter.fallback();
        }
        return arguments;
    }

    private int namedParameter(Scanner in, List<Parameter> parameters, int position) {
        if (!in.atWord()) return position;
        Scanner ahead = in.rest();
        Name name = ahead.word(names);
        if (!ahead.take('=') || ahead.charAt(ahead.at) == '=') return position;
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).name() == name) {
                in.word(names);
                in.take('=');
                return i;
            }
        }
        throw in.error("the macro has no parameter named '" + name.text + "'");
    }

    /** The values that {@code .irp} goes through. */
    List<String> values(Scanner in) {
        List<String> values = new ArrayList<>();
        while (!in.atStatementEnd()) {
            values.add(argument(in));
            in.take(',');
        }
        return values;
    }

    /** Ends at a comma or a blank outside parentheses. Strings lose their quotes. */
    private String argument(Scanner in) {
        if (alternate && in.take('%')) return Long.toString(evaluator.absolute(in));
        if (alternate && in.peek() == '<') return bracketed(in);
        StringBuilder argument = new StringBuilder();
        int parentheses = 0;
        boolean joinsNext = true;
        while (!in.atStatementEnd()) {
            int c = in.charAt(in.at);
            boolean isOperator = OPERATORS.indexOf(c) >= 0;
            boolean followsBlank = in.tokenEnd() < in.at;
            if (parentheses == 0 && (c == ',' || (followsBlank && !joinsNext && !isOperator))) break;
            if (parentheses > 0 && followsBlank) argument.append(' ');
            if (c == '(') parentheses++;
            if (c == ')' && parentheses > 0) parentheses--;
            if (c == '"') argument.append(in.string());
            else argument.append((char) (in.text[in.at++] & 0xff));
            joinsNext = isOperator;
        }
        if (parentheses > 0) throw in.unexpected("')'");
        return argument.toString();
    }

    /** Text in angle brackets, where {@code !} quotes the next character. */
    private static String bracketed(Scanner in) {
        StringBuilder text = new StringBuilder();
        for (in.at++; in.charAt(in.at) != '>' && in.charAt(in.at) != '\n'; in.at++) {
            if (in.charAt(in.at) == '!' && in.charAt(in.at + 1) != '\n') in.at++;
            text.append((char) in.charAt(in.at));
        }
        in.expect('>');
        return text.toString();
    }
}
