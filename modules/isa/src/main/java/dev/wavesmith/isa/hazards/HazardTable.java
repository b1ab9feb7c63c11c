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
import java.util.StringTokenizer;

/** Reads {@code hazards.txt}, whose header explains the notation. */
final class HazardTable {
    /** MI100's accumulator hazards and RDNA 1's errata are not in the table. */
    private static final String INCOMPLETE = "908,1010..10-1-generic";

    private static final String TARGETS = "targets";

    private HazardTable() {}

    static boolean isComplete(Target target) {
        return !TargetRanges.contain(INCOMPLETE, target);
    }

    static List<Hazard> rows(Target target, int waveSize) {
        List<Hazard> rows = new ArrayList<>();
        boolean applies = false;
        for (String line : text().split("\n", -1)) {
            if (line.isBlank() || line.startsWith("#")) continue;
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
        while (words.hasMoreTokens()) {
            String word = upper(words.nextToken());
            if (word.startsWith("?")) need = Need.valueOf(word.substring(1));
            else condition = Condition.valueOf(word);
        }
        return new Hazard(name, first, second, spacing, condition, need, target.generation());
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

    private static String text() {
        try (InputStream in = HazardTable.class.getResourceAsStream("hazards.txt")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }
}
