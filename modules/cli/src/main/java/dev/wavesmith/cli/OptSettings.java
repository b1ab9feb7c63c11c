package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import dev.wavesmith.check.equivalence.Lanes;
import dev.wavesmith.opt.Passes;
import dev.wavesmith.opt.Watches;
import dev.wavesmith.opt.pass.Settings;
import dev.wavesmith.opt.pipeline.Watch;
import dev.wavesmith.timing.Parameter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of {@code opt} that passes read, and those that watch them. */
final class OptSettings {
    private static final String WAVES = "--NumWaves";
    private static final String TILES = "--TileA0 --TileB0 --TileM0 --NumGRA --NumGRB --NumGRM";
    private static final int LONGEST_LATENCY = 100_000;
    private static final int DEEPEST_QUEUE = 1024;

    private final Argument<?> independentLanes;
    private final Argument<Settings.ReadOrder> readOrder;
    private final Map<Parameter, Argument<Integer>> figures = new EnumMap<>(Parameter.class);
    private final Argument<Settings.BankMode> bankMode;
    private final Argument<Integer> waves;
    private final Argument<?> remarks;
    private final Argument<String> traced;
    private final Argument<?> verifyEach;
    private final Argument<?> dumps;
    private final Argument<String> snapshotFile;
    private final Argument<String> snapshotPasses;

    OptSettings(Arguments arguments) {
        independentLanes = arguments.flag(
                "--independent-lanes",
                "Lanes pass data through LDS only across barriers, so offsets tell accesses apart.");
        readOrder = arguments.option(
                "--ds-read-order",
                Value.of("ORDER", OptSettings::readOrder),
                "ProgramOrder, Ascending (the default) or AscendingCache.");
        figures.put(
                Parameter.LDS_QUEUE,
                arguments.option(
                        "--ds-read-queue-depth",
                        Value.number("N", 0, DEEPEST_QUEUE),
                        "Schedule for this many queued LDS operations."));
        figures.put(
                Parameter.LDS_LATENCY,
                arguments.option(
                        "--ds-read-drain-latency",
                        Value.number("N", 0, LONGEST_LATENCY),
                        "Schedule for this LDS latency."));
        figures.put(
                Parameter.VMEM_QUEUE,
                arguments.option(
                        "--global-read-queue-depth",
                        Value.number("N", 0, DEEPEST_QUEUE),
                        "The same for vector memory."));
        figures.put(
                Parameter.VMEM_LATENCY,
                arguments.option("--global-read-drain-latency", Value.number("N", 0, LONGEST_LATENCY), "Likewise."));
        bankMode = arguments.option(
                "--vgpr-msb-mode",
                Value.choice("MODE", Settings.BankMode.values()),
                "none, msb8 or msb16 (the default).");
        waves = arguments.option(
                WAVES,
                Value.number("N", 0, Integer.MAX_VALUE),
                "The waves in a workgroup; with 1, barriers do not wait for tensor loads.");
        arguments.option(TILES, Value.number("N", 0, Integer.MAX_VALUE), "The GEMM's shape. No pass needs it.");
        remarks = arguments.flag("--remarks", "Print what the passes have to say on stderr.");
        traced = arguments.option(
                "--debug-pass", Value.of("PASS", OptSettings::pass), "Print one pass's remarks and what it changed.");
        verifyEach = arguments.flag("--verify-each", "Run the IR verifier after each pass.");
        dumps = arguments.flag("--dump-passes", "Write the IR around each pass to before.txt and after.txt.");
        snapshotFile = arguments.option(
                "--pass-order-snapshot-json",
                Value.text("FILE"),
                "Write the order of the instructions around each pass as JSON lines.");
        snapshotPasses =
                arguments.option("--pass-order-snapshot-after-passes", Value.text("A,B"), "Only for these passes.");
    }

    static boolean isShapeFlag(String name) {
        return name.equals(WAVES) || List.of(TILES.split(" ", -1)).contains(name);
    }

    Settings settings() {
        Map<Parameter, Integer> given = new EnumMap<>(Parameter.class);
        figures.forEach((parameter, argument) -> argument.find().ifPresent(value -> given.put(parameter, value)));
        return new Settings(
                readOrder.orElse(Settings.DEFAULT.readOrder()),
                bankMode.orElse(Settings.DEFAULT.bankMode()),
                waves.orElse(0),
                given,
                independentLanes.isGiven() ? Lanes.INDEPENDENT : Lanes.MAY_SHARE,
                remarks.isGiven(),
                Set.copyOf(traced.all()));
    }

    Watch watch() {
        Watch watch = traced.isGiven() ? Watches.trace(Set.copyOf(traced.all())) : Watch.NONE;
        if (verifyEach.isGiven()) watch = watch.and(Watches.VERIFIER);
        if (dumps.isGiven()) watch = watch.and(Watches.DUMPS);
        if (!snapshotFile.isGiven()) return watch;
        Set<String> passes = snapshotPasses.find().stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(OptSettings::pass)
                .collect(Collectors.toSet());
        return watch.and(Watches.snapshots(snapshotFile.get(), passes));
    }

    private static Settings.ReadOrder readOrder(String word) {
        for (Settings.ReadOrder order : Settings.ReadOrder.values()) {
            if (order.name().replace("_", "").equalsIgnoreCase(word)) return order;
        }
        throw new InputException("'" + word + "' is not one of ProgramOrder, Ascending, AscendingCache");
    }

    private static String pass(String name) {
        if (!Passes.names().contains(name)) throw new InputException("Unknown pass '" + name + "'");
        return name;
    }
}
