package dev.wavesmith.viewer.scene;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.analysis.hotspots.ListingRow;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.capture.code.Code;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The listing of a dispatch's kernels, and where each instruction stands in it. */
final class RowIndex {
    private record Place(Code code, long address) {}

    private final List<ListingRow> rows;
    private final Map<Place, Integer> byPlace = new HashMap<>();
    private final Map<String, Integer> withoutAddress = new HashMap<>();

    RowIndex(List<KernelProfile> kernels) {
        rows = ListingRow.of(kernels);
        for (int row = 0; row < rows.size(); row++) {
            if (!(rows.get(row) instanceof ListingRow.Entry(Spot spot))) continue;
            if (spot instanceof Spot.Instruction at)
                byPlace.putIfAbsent(new Place(at.code(), at.line().address()), row);
            else withoutAddress.put(spot.text(), row);
        }
    }

    List<ListingRow> rows() {
        return rows;
    }

    /** The row of something that ran. */
    int of(Spot spot) {
        Integer row = switch (spot) {
            case Spot.Instruction at ->
                byPlace.get(new Place(at.code(), at.line().address()));
            // Whether a message ended its wave is not known while its record is read.
            case Spot.Unresolved lost ->
                withoutAddress.getOrDefault(
                        lost.text(), withoutAddress.get(new Spot.Unresolved(lost.category(), true, Cost.NONE).text()));
        };
        return Objects.requireNonNull(row, spot::text);
    }

    List<Integer> of(List<? extends Spot> spots) {
        return spots.stream().map(this::of).toList();
    }

    /** The row of an instruction that need not have run, or -1 if its function is not listed. */
    int at(Code code, long address) {
        return byPlace.getOrDefault(new Place(code, address), -1);
    }
}
