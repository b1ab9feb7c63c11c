package dev.wavesmith.opt.search;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.opt.pipeline.Optimized;
import dev.wavesmith.timing.Accuracy;
import dev.wavesmith.timing.predict.Profile;
import java.util.List;

/** What {@code -O3} made of a kernel, with the predicted gains of its hottest parts. */
public record Tuned(Optimized optimized, Profile profile, List<Gain> gains) {
    private static final List<Column> COLUMNS = List.of(
            Column.text("region"),
            Column.number("simd_cycles_before"),
            Column.number("simd_cycles_after"),
            Column.number("gain_percent"),
            Column.text("outcome"));

    public enum Outcome {
        CHANGED("changed"),
        SATURATED("kept: a unit is always busy"),
        NO_GAIN("kept: nothing gained 1%"),
        FRAGILE("kept: the gain did not survive other figures"),
        HARMFUL("kept: another loop would lose");

        private final String text;

        Outcome(String text) {
            this.text = text;
        }
    }

    /** The SIMD's cycles for an iteration of a loop that runs by itself, or for a whole wave that passes each loop once. */
    public record Gain(String name, double before, double after, Outcome outcome) {}

    public void write(TextBuffer out) {
        out.line("Predicted for " + Texts.count(profile.launch().waves(), "wave") + " a SIMD"
                + (profile.isTraced() ? ", with paths and latencies from the trace:" : ":"));
        try (Table table = Table.open(Format.TEXT, out, COLUMNS)) {
            for (Gain gain : gains) {
                table.add(gain.name)
                        .add(gain.before, 1)
                        .add(gain.after, 1)
                        .add(100 * (1 - gain.after / gain.before), 1);
                table.add(gain.outcome.text).endRow();
            }
        }
        out.line(Accuracy.describe(optimized.kernel().target(), profile.given()));
    }
}
