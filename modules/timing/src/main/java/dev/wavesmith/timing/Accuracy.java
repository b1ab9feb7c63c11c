package dev.wavesmith.timing;

import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.Target;
import java.util.List;
import java.util.Optional;

/**
 * How far the cycle model was off on a target's real kernels: a cell of {@code accuracy.txt}.
 *
 * @param median of the errors, in percent of the measured cycles
 */
public record Accuracy(int kernels, double median, double worst) {
    /** What a prediction was given besides the kernel. */
    public enum Given {
        NOTHING("without a trace"),
        WAVES("with the waves given"),
        TRACE("with a trace");

        private final String phrase;

        Given(String phrase) {
            this.phrase = phrase;
        }
    }

    /** Empty for a target of which there is no capture. */
    public static Optional<Accuracy> of(Target target, Given given) {
        for (List<String> row : TableFile.rows("accuracy.txt")) {
            if (!row.getFirst().equals(target.toString())) continue;
            List<String> cell = row.subList(1 + 3 * given.ordinal(), row.size());
            return Optional.of(new Accuracy(
                    Integer.parseInt(cell.get(0)), Double.parseDouble(cell.get(1)), Double.parseDouble(cell.get(2))));
        }
        return Optional.empty();
    }

    /** A sentence to go with a prediction. */
    public static String describe(Target target, Given given) {
        Accuracy measured = of(target, given).orElse(null);
        if (measured == null)
            return "The model is unvalidated on " + target + ": there is no capture to test it against.";
        return "The model's error on " + target + " " + given.phrase + ", over "
                + Texts.count(measured.kernels, "real kernel") + ": median " + Math.round(measured.median) + "%, worst "
                + Math.round(measured.worst) + "%.";
    }
}
