package dev.wavesmith.iree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.wavesmith.base.Glob;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Metadata.LoadRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Each way in which a run may differ from the recorded one, and the check of what it gives instead. */
enum Difference {
    /** The reference reads {@code --id} with atoll, and so takes "abc" for 0. */
    BAD_ID {
        @Override
        boolean explains(Recorded recorded) {
            return recorded.arguments().matches(".*--id=(0x3|abc|3x) .*");
        }

        @Override
        void check(Recorded recorded, Run run, Path scratch) {
            assertThat(run.failure()).contains("--id takes a decimal number");
            assertThat(run.out()).isEmpty();
        }
    },

    /** The reference fails at the cut. The right output is that of the whole records alone. */
    CRASHED {
        @Override
        boolean explains(Recorded recorded) {
            return recorded.name().equals("real-crashed");
        }

        @Override
        void check(Recorded recorded, Run run, Path scratch) throws IOException {
            // The reference's `cat` lists the whole records before it fails.
            String listed = Recorded.text(recorded.name(), "cat --format=jsonl input.ireeprof");
            List<Double> lengths = numbers(
                    "\"(?:record|header)_length\":(\\d+)",
                    listed.replaceAll("(\"record_length\".*)\"header_length\"", "$1"));
            int whole = (int) lengths.stream().mapToDouble(Double::doubleValue).sum();
            byte[] bytes = Recorded.read(Recorded.input(recorded.folder()));
            Path cut = Files.write(scratch.resolve("whole.ireeprof"), Arrays.copyOf(bytes, whole));
            assertThat(run.ok()).isEqualTo(recorded.runOn(cut).ok()).startsWith(recorded.text());
            assertThat(run.err()).contains(String.format("%,d bytes hold no whole record", bytes.length - whole));
        }
    },

    /** The reference's {@code command} demands command buffer records, which the local-sync driver never writes. */
    LOCAL_SYNC {
        @Override
        boolean explains(Recorded recorded) {
            return Set.of("real-convnet-sync", "real-ring-overflow", "real-two-devices")
                            .contains(recorded.name())
                    && recorded.command().equals("command")
                    && recorded.status() == 1;
        }

        @Override
        void check(Recorded recorded, Run run, Path scratch) {
            String events = Recorded.text(recorded.name(), "dispatch --format=jsonl --dispatch_events input.ireeprof");
            if (recorded.arguments().contains("--dispatch_events")) {
                assertThat(run.ok()).isEqualTo(events);
                return;
            }
            Glob filter = new Glob("*\"key\":\"" + recorded.flag("filter", "*") + "\"*");
            String buffer = "\"command_buffer_id\":" + recorded.flag("id", "[1-9]\\d*") + ",";
            List<String> chosen = events.lines()
                    .filter(event -> filter.matches(event) && event.matches(".*" + buffer + ".*"))
                    .toList();
            assertThat(chosen).isNotEmpty();
            assertThat(sum("host_(?:submission|execution\").*\\Wdispatches\\W+(\\d+)", run.ok()))
                    .isEqualTo(chosen.size());
            assertThat(sum("total_dispatch_ns\\W+(\\d+)", run.ok()))
                    .isEqualTo(sum("\"duration_ns\":(\\d+)", String.join("\n", chosen)));
        }
    },

    /**
     * The reference's {@code statistics} refuses records that have grown, and no command of it knows the old name of
     * the function chunk. Both bundles are edits of the one that another case holds with bytes after its end.
     */
    NEWER_OR_OLDER_RECORDS {
        @Override
        boolean explains(Recorded recorded) {
            return recorded.name().equals("edit-old-exports-chunk")
                    ? !recorded.command().equals("cat")
                    : recorded.name().equals("edit-longer-event-records")
                            && recorded.command().equals("statistics");
        }

        @Override
        void check(Recorded recorded, Run run, Path scratch) {
            assertSameButForDeviations(run, Recorded.text("edit-trailing-bytes", recorded.arguments()));
        }
    },

    /** The reference ignores the device's stated rate of 25 MHz, and so gives no nanoseconds. */
    STATED_TICK_RATE {
        private static final double NANOS_PER_TICK = 40;

        @Override
        boolean explains(Recorded recorded) {
            return recorded.name().equals("gpu-longer-device-record");
        }

        // Each number that is new is the rate, or 40 times one that was recorded; only zeros have gone.
        @Override
        void check(Recorded recorded, Run run, Path scratch) {
            List<Double> theirs = numbers(NUMBER, recorded.text());
            List<Double> added = new ArrayList<>(numbers(NUMBER, run.ok()));
            List<Double> gone = new ArrayList<>(theirs);
            List.copyOf(added).forEach(gone::remove);
            theirs.forEach(added::remove);
            added.removeIf(number -> number == NANOS_PER_TICK || number == 1e9 / NANOS_PER_TICK);
            List<Double> ticks = new ArrayList<>(theirs);
            for (String more : List.of("summary", "dispatch")) {
                ticks.addAll(numbers(NUMBER, Recorded.text(recorded.name(), more + " input.ireeprof")));
            }
            ticks.add(sum("device_queue p=.* total=(\\d+) ticks", recorded.text()));
            boolean inOtherUnits = recorded.arguments().equals("statistics input.ireeprof");
            if (!inOtherUnits) assertThat(gone).allMatch(number -> number == 0);
            for (double number : added) {
                assertThat(ticks.stream().anyMatch(tick -> isTimeOf(tick, number, inOtherUnits)))
                        .as("%f is a recorded number of ticks as a time", number)
                        .isTrue();
            }
            assertThat(run.out()
                            .lines()
                            .filter(line -> !line.matches(" *(stated_tick_rate|\\w*time_ns: min|visible_span_ns).*")))
                    .hasSize((int) recorded.text()
                            .lines()
                            .filter(line -> !line.matches(".*time_ns: unavailable| *unscaled_timing_rows.*"))
                            .count());
        }

        private static boolean isTimeOf(double ticks, double time, boolean inOtherUnits) {
            double nanos = ticks * NANOS_PER_TICK;
            if (Math.abs(nanos - time) <= NANOS_PER_TICK / 1000) return true;
            return inOtherUnits && (Math.abs(nanos - time * 1e3) < 1 || Math.abs(nanos - time * 1e6) < 1e3);
        }
    },

    /** The reference leaves absolute addresses unresolved when a trace has no code object markers. */
    LOAD_RECORDS {
        @Override
        boolean explains(Recorded recorded) {
            return recorded.name().equals("att-gfx1201-no-markers")
                    && recorded.text().contains("<unresolved>");
        }

        @Override
        void check(Recorded recorded, Run run, Path scratch) {
            Bundle bundle = Bundle.open(Recorded.input(recorded.folder()), _ -> {});
            long delta = bundle.entries(Content.EXECUTABLE_CODE_OBJECT_LOADS)
                    .getFirst()
                    .get(LoadRecord.DELTA);
            String expected = Pattern.compile("(?m)^0x(\\w+)|\"code_object_id\":0,\"pc\":(\\d+)")
                    .matcher(recorded.text())
                    .replaceAll(pc -> pc.group(1) != null
                            ? String.format("0x%012x", Long.parseLong(pc.group(1), 16) - delta)
                            : "\"code_object_id\":1,\"pc\":" + (Long.parseLong(pc.group(2)) - delta));
            Recorded.assertSameLines(run.ok().replaceAll("(\t|\\\\t)[a-z]+_[^\"\n]+", "<unresolved>"), expected);
        }
    },

    /** The reference's square root stops after 32 of Newton's steps, which is too early from about 10^8. */
    LARGE_DEVIATION {
        @Override
        boolean explains(Recorded recorded) {
            return numbers(DEVIATION, recorded.text()).stream().anyMatch(deviation -> deviation > SAFE_DEVIATION);
        }

        @Override
        void check(Recorded recorded, Run run, Path scratch) {
            assertSameButForDeviations(run, recorded.text());
        }
    };

    private static final String NUMBER = "(\\d+(?:\\.\\d+)?)";
    private static final String DEVIATION = "(?:stddev(?:_ticks|_ns)?\\W+|stddev/max/total]=[\\d.]+/[\\d.]+/)([\\d.]+)";
    private static final double SAFE_DEVIATION = 1e8;

    abstract boolean explains(Recorded recorded);

    abstract void check(Recorded recorded, Run run, Path scratch) throws IOException;

    /** Each recorded deviation must be what the reference's square root makes of the square of ours. */
    private static void assertSameButForDeviations(Run run, String recorded) {
        String ours = run.ok();
        Matcher theirs = Pattern.compile(DEVIATION).matcher(recorded);
        double[] error = {1};
        String mended = Pattern.compile(DEVIATION).matcher(ours).replaceAll(match -> {
            assertThat(theirs.find()).isTrue();
            double right = Double.parseDouble(match.group(1));
            // A deviation in nanoseconds follows the one in ticks from which it is scaled.
            if (!isScaled(ours, match)) error[0] = right > SAFE_DEVIATION ? referenceRoot(right * right) / right : 1;
            if (error[0] == 1) return Matcher.quoteReplacement(match.group());
            assertThat(Double.parseDouble(theirs.group(1))).isCloseTo(right * error[0], withinPercentage(1e-8));
            return Matcher.quoteReplacement(theirs.group());
        });
        Recorded.assertSameLines(mended, recorded);
    }

    private static boolean isScaled(String text, MatchResult deviation) {
        String line = text.substring(text.lastIndexOf('\n', deviation.start()) + 1, deviation.end());
        return line.contains("time_ns:") || deviation.group().startsWith("stddev_ns");
    }

    private static double referenceRoot(double square) {
        double root = square;
        for (int step = 0; step < 32; step++) root = (root + square / root) / 2;
        return root;
    }

    private static double sum(String pattern, String text) {
        return numbers(pattern, text).stream().mapToDouble(Double::doubleValue).sum();
    }

    private static List<Double> numbers(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> Double.valueOf(match.group(1)))
                .toList();
    }
}
