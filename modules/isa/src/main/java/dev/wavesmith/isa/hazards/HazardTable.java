package dev.wavesmith.isa.hazards;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.TargetRanges;
import dev.wavesmith.isa.hazards.Hazard.Need;
import dev.wavesmith.isa.hazards.Hazard.Side;
import dev.wavesmith.isa.hazards.Hazard.Spacing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.stream.Collectors;

/** Reads {@code hazards.txt}, whose header explains the notation. */
final class HazardTable {
    /** MI100's accumulator hazards and RDNA 1's errata are not in the table. */
    private static final String INCOMPLETE = "908,1010..10-1-generic";

    private static final String TARGETS = "targets";

    private HazardTable() {}

    static boolean isComplete(Target target) {
        return !TargetRanges.contain(INCOMPLETE, target);
    }

    static Set<String> names() {
        return lines().stream()
                .map(line -> line.substring(0, line.indexOf(' ')))
                .filter(name -> !name.equals(TARGETS))
                .collect(Collectors.toSet());
    }

    static List<Hazard> rows(Target target, int waveSize) {
        List<Hazard> rows = new ArrayList<>();
        boolean applies = false;
        for (String line : lines()) {
            StringTokenizer words = new StringTokenizer(line);
            String name = words.nextToken();
            if (name.equals(TARGETS)) {
                applies = TargetRanges.contain(words.nextToken(), target)
                        && (!words.hasMoreTokens() || words.nextToken().equals("wave" + waveSize));
            } else if (applies) {
                rows.add(row(name, words, target));
            }
        }
        return List.copyOf(rows);
    }

    private static Hazard row(String name, StringTokenizer words, Target target) {
        Side first = side(words.nextToken());
        Side second = side(words.nextToken());
        Spacing spacing = spacing(words.nextToken(), Clock.valueOf(upper(words.nextToken())));
        Condition condition = Condition.ALWAYS;
        Need need = Need.ALWAYS;
        boolean isLlvmOnly = false;
        while (words.hasMoreTokens()) {
            String word = upper(words.nextToken());
            if (word.startsWith("?")) need = Need.valueOf(word.substring(1));
            else if (word.equals("!LLVM")) isLlvmOnly = true;
            else condition = Condition.valueOf(word);
        }
        return new Hazard(name, first, second, spacing, condition, need, isLlvmOnly, target.generation());
    }

    private static Side side(String word) {
        String[] names = upper(word).split("\\.", -1);
        return new Side(Group.valueOf(names[0]), names.length == 1 ? Part.NONE : Part.valueOf(names[1]));
    }

    private static Spacing spacing(String distance, Clock clock) {
        if (!distance.startsWith("p")) return new Spacing(0, Integer.parseInt(distance), clock);
        boolean divides = distance.startsWith("p/");
        String constant = distance.substring(divides ? "p/n".length() : "p".length());
        int divisor = divides ? Character.digit(distance.charAt("p/".length()), 10) : 1;
        return new Spacing(divisor, constant.isEmpty() ? 0 : Integer.parseInt(constant), clock);
    }

    private static List<String> lines() {
        try (InputStream in = HazardTable.class.getResourceAsStream("hazards.txt")) {
            List<String> lines = new ArrayList<>(
                    List.of(new String(Objects.requireNonNull(in).readAllBytes(), UTF_8).split("\n", -1)));
            lines.removeIf(line -> line.isBlank() || line.startsWith("#"));
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }
}
