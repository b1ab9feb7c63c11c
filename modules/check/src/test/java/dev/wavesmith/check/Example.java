package dev.wavesmith.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A few lines of assembly that say what the check must find in them. An example opens with {@code == TARGET TITLE},
 * where a title that starts with "remarks" or "xnack" turns that on. A comment {@code ; SEVERITY RULE: MEND} marks each
 * finding, and there must be no others.
 */
record Example(String target, String title, List<String> lines) {
    private static final Pattern FINDING = Pattern.compile("; ((?:error|unproven|remark) .*)");

    static List<Example> in(String resource) throws IOException {
        try (InputStream in = Example.class.getResourceAsStream(resource)) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("\n== ", -1))
                    .skip(1)
                    .map(Example::parse)
                    .toList();
        }
    }

    private static Example parse(String text) {
        List<String> lines = text.lines().toList();
        String[] head = lines.getFirst().split(" ", 2);
        return new Example(head[0], head[1], lines.subList(1, lines.size()));
    }

    /** As {@code LINE: SEVERITY RULE: MEND}. */
    List<String> expected() {
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher finding = FINDING.matcher(lines.get(i));
            if (finding.find()) expected.add((i + 1) + ": " + finding.group(1));
        }
        return expected;
    }

    static String describe(Finding finding) {
        String mend = finding.mend().stream().map(Instruction::toString).collect(Collectors.joining("; "));
        String severity = finding.severity().name().toLowerCase(Locale.ROOT);
        return (finding.instruction().line() + ": " + severity + " " + finding.rule() + ": " + mend).strip();
    }

    Kernel kernel() {
        return Assembly.parse("example.s", String.join("\n", lines), Target.valueOf(target.toUpperCase(Locale.ROOT)))
                .kernels()
                .getFirst();
    }

    Checker.Options options() {
        return new Checker.Options(title.startsWith("remarks"), title.startsWith("xnack"));
    }

    @Override
    public String toString() {
        return target + " " + title;
    }
}
