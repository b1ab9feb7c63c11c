package dev.wavesmith.cli;

import dev.wavesmith.base.Texts;
import dev.wavesmith.testkit.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** StinkyTofu's test runner, by the rules in the corpus's README, with {@code opt} run in this process. */
final class FileCheck {
    private static final Pattern DIRECTIVE = Pattern.compile("\\s*(?:#|//|;)\\s*CHECK(-[A-Z]+)?:\\s*(.*?)\\s*");
    private static final Pattern REGEX = Pattern.compile("\\{\\{(.*?)}}(?!})");

    private final List<String> output;
    private final List<Pattern> forbidden = new ArrayList<>();

    /** The line after the last match. */
    private int next;

    private FileCheck(String output) {
        this.output = output.lines().toList();
    }

    /** Throws an {@link AssertionError} at the first check that fails. */
    static void run(Path test) {
        List<String> lines = Texts.read(test).lines().toList();
        StringBuilder output = new StringBuilder();
        lines.stream()
                .filter(line -> line.startsWith("# RUN:"))
                .forEach(line -> output.append(shell(line.substring("# RUN:".length()), test)));
        FileCheck check = new FileCheck(output.toString());
        int checks = 0;
        for (String line : lines) {
            Matcher directive = DIRECTIVE.matcher(line);
            if (!directive.matches()) continue;
            checks++;
            check.require(
                    check.apply(Objects.requireNonNullElse(directive.group(1), ""), pattern(directive.group(2))), line);
        }
        check.require(checks > 0 && check.isClearUpTo(check.output.size()), "the last CHECK-NOT");
    }

    /** The little of a shell that the RUN lines use. */
    private static String shell(String script, Path test) {
        StringBuilder out = new StringBuilder();
        int status = 0;
        for (String command : script.split(";", -1)) {
            String[] pipeline = command.strip().split(" \\| head -n ", -1);
            List<String> words = new ArrayList<>(List.of(
                    pipeline[0].replace("\"", "").replace("$?", "" + status).split(" +", -1)));
            if (words.removeFirst().equals("echo")) {
                out.append(String.join(" ", words)).append('\n');
                continue;
            }
            boolean showsErrors = words.remove("2>&1");
            words.remove("2>/dev/null");
            words.replaceAll(word -> word.equals("%s") ? test.toString() : word);
            Outcome outcome = Wavesmith.run("opt", words);
            status = outcome.status();
            String text = (showsErrors ? outcome.err() : "") + outcome.out();
            text.lines()
                    .limit(pipeline.length > 1 ? Integer.parseInt(pipeline[1]) : Long.MAX_VALUE)
                    .forEach(line -> out.append(line).append('\n'));
        }
        return out.toString();
    }

    private static Pattern pattern(String text) {
        StringBuilder regex = new StringBuilder();
        int done = 0;
        for (Matcher part = REGEX.matcher(text); part.find(); done = part.end()) {
            regex.append(Pattern.quote(text.substring(done, part.start()))).append("(?:" + part.group(1) + ")");
        }
        return Pattern.compile(regex + Pattern.quote(text.substring(done)));
    }

    private boolean apply(String kind, Pattern pattern) {
        return switch (kind) {
            case "-NOT" -> forbidden.add(pattern);
            case "-SAME" -> next > 0 && pattern.matcher(output.get(next - 1)).find();
            case "-DAG" -> find(pattern, next) >= 0;
            case "-NEXT" -> find(pattern, next) == next && moveTo(next);
            default -> moveTo(find(pattern, kind.equals("-LABEL") ? 0 : next));
        };
    }

    private int find(Pattern pattern, int from) {
        return IntStream.range(from, output.size())
                .filter(line -> pattern.matcher(output.get(line)).find())
                .findFirst()
                .orElse(-1);
    }

    private boolean moveTo(int line) {
        if (line < 0 || !isClearUpTo(line)) return false;
        forbidden.clear();
        next = line + 1;
        return true;
    }

    private boolean isClearUpTo(int end) {
        return forbidden.stream().map(pattern -> find(pattern, next)).noneMatch(line -> line >= 0 && line < end);
    }

    private void require(boolean holds, String check) {
        List<String> near = output.subList(Math.max(0, next - 2), Math.min(output.size(), next + 8));
        if (!holds) throw new AssertionError(check + " fails near:\n" + String.join("\n", near));
    }
}
