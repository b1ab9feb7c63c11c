package dev.wavesmith.analysis.regions;

import static dev.wavesmith.base.Column.number;
import static dev.wavesmith.base.Column.text;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Table;
import dev.wavesmith.markers.AddressTrace.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The tables that markers give. The same columns serve every format. */
public enum MarkerTable {
    REGIONS,
    POINTS,
    VALUES,
    ACCESSES;

    List<Column> columns() {
        return switch (this) {
            case REGIONS ->
                List.of(
                        number("Count"),
                        number("Total"),
                        number("Self"),
                        number("Median"),
                        number("P99"),
                        number("Latency"),
                        number("Stall"),
                        number("Stall%"),
                        text("Region"));
            case POINTS -> List.of(number("Count"), number("Min"), number("Mean"), number("Max"), text("Point"));
            case VALUES -> List.of(number("Count"), number("Value"), text("Point"));
            case ACCESSES ->
                List.of(
                        number("Count"),
                        number("Lanes"),
                        number("Bytes"),
                        number("Used"),
                        number("Ideal"),
                        number("Worst"),
                        text("Unit"),
                        number("Efficiency"),
                        text("Access"),
                        text("Source"));
        };
    }

    /** For each row, what adds its cells. Names and places pass through {@code fit}. */
    List<Consumer<Table>> rows(KernelRegions kernel, UnaryOperator<String> fit) {
        List<Consumer<Table>> rows = new ArrayList<>();
        switch (this) {
            case REGIONS -> {
                RegionCosts costs = new RegionCosts(kernel);
                for (RegionTally region : kernel.regions())
                    rows.add(table -> addRegion(table, region, costs.inside(region.name()))
                            .add(fit.apply(region.name())));
            }
            case POINTS -> kernel.points().forEach(point -> rows.add(table -> addPoint(table, point)));
            case VALUES -> {
                for (PointTally point : kernel.points()) {
                    for (PointTally.Value value : point.values()) {
                        rows.add(table ->
                                table.add(value.count()).add(value.value()).add(point.name()));
                    }
                }
            }
            case ACCESSES ->
                kernel.accesses()
                        .forEach(access -> rows.add(table -> addAccess(table, access)
                                .add(fit.apply(access.marker().location()))));
        }
        return rows;
    }

    private static Table addRegion(Table table, RegionTally region, Cost inside) {
        table.add(region.count()).add(region.total()).add(region.self());
        table.add(region.percentile(50)).add(region.percentile(99));
        if (inside.hits() == 0) table.addEmpty().addEmpty().addEmpty();
        else
            table.add(inside.latency())
                    .add(inside.stall())
                    .add(100.0 * inside.stall() / (inside.latency() + inside.idle()), 1);
        return table;
    }

    private static void addPoint(Table table, PointTally point) {
        table.add(point.count());
        if (point.hasValues()) table.add(point.least()).add(point.mean(), 1).add(point.most());
        else table.addEmpty().addEmpty().addEmpty();
        table.add(point.name());
    }

    private static Table addAccess(Table table, AccessTally access) {
        double runs = (double) access.count();
        Space space = access.trace().space();
        table.add(access.count()).add(access.lanes() / runs, 1);
        if (access.marker().accessBytes() > 0) table.add(access.marker().accessBytes());
        else table.addEmpty();
        if (space == Space.PERMUTE) {
            table.addEmpty().addEmpty().addEmpty().addEmpty();
        } else {
            table.add(access.used() / runs, 1).add(access.ideal() / runs, 1).add(access.worst());
            table.add(space == Space.LDS ? "passes" : "lines");
        }
        table.add((double) access.ideal() / access.used(), 2);
        return table.add(access.trace().accessName());
    }
}
