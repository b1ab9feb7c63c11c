package dev.wavesmith.iree.report;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Sums one thread trace by instruction. */
final class TraceTally implements TraceSink {
    // The cells of a site; after them comes a count for each category.
    private static final int DURATION = 0;
    private static final int STALL = 1;
    private static final int FIRST = 2;
    private static final int LAST = 3;
    private static final int HITS = 4;
    private static final int CELLS = HITS + Category.COUNT;

    /** The sums for the waves of one kernel in one code object. */
    private static final class Kernel {
        final TracedKernel code;
        final long codeObject;
        long[] cells = {};

        Kernel(TracedKernel code, long codeObject) {
            this.code = code;
            this.codeObject = codeObject;
        }

        void reserve(int sites) {
            int known = cells.length / CELLS;
            if (sites <= known) return;
            cells = Arrays.copyOf(cells, Math.max(sites, 2 * known) * CELLS);
            for (int at = known * CELLS; at < cells.length; at += CELLS) cells[at + FIRST] = Long.MAX_VALUE;
        }
    }

    /** One instruction's sums, which start at {@code at} among a kernel's cells. */
    @SuppressWarnings("ArrayRecordComponent")
    record Line(long codeObject, CodeLine code, long[] cells, int at) implements Comparable<Line> {
        long duration() {
            return cells[at + DURATION];
        }

        long stall() {
            return cells[at + STALL];
        }

        long first() {
            return cells[at + FIRST];
        }

        long last() {
            return cells[at + LAST];
        }

        long hits() {
            long hits = 0;
            for (int cell = HITS; cell < CELLS; cell++) hits += cells[at + cell];
            return hits;
        }

        /** The one that most of its records have. */
        Category category() {
            int commonest = HITS;
            for (int cell = HITS; cell < CELLS; cell++) {
                if (cells[at + cell] > cells[at + commonest]) commonest = cell;
            }
            return Category.of(commonest - HITS);
        }

        @Override
        public int compareTo(Line other) {
            int order = Long.compare(codeObject, other.codeObject);
            return order != 0 ? order : Long.compare(code.address(), other.code.address());
        }

        private void add(Line more) {
            cells[at + DURATION] += more.duration();
            cells[at + STALL] += more.stall();
            cells[at + FIRST] = Math.min(first(), more.first());
            cells[at + LAST] = Math.max(last(), more.last());
            for (int cell = HITS; cell < CELLS; cell++) cells[at + cell] += more.cells[more.at + cell];
        }
    }

    private final List<Kernel> kernels = new ArrayList<>();

    /** By address, once the trace has ended. */
    final List<Line> lines = new ArrayList<>();

    long hits;
    long waves;
    long occupancyRecords;
    /** How many of the three faults that AMD's decoder reports the trace has. */
    int faults;

    @Override
    public Set<RecordKind> wants() {
        return Set.of(RecordKind.INSTRUCTIONS, RecordKind.OCCUPANCY);
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        occupancyRecords++;
    }

    @Override
    public void instructions(Wave wave, Records records) {
        Kernel kernel = kernel(wave);
        kernel.reserve(wave.kernel().siteLimit());
        long[] cells = kernel.cells;
        for (int i = 0; i < records.size(); i++) {
            int at = records.site(i) * CELLS;
            cells[at + DURATION] += records.duration(i);
            cells[at + STALL] += records.stall(i);
            cells[at + FIRST] = Math.min(cells[at + FIRST], records.time(i));
            cells[at + LAST] = Math.max(cells[at + LAST], records.end(i));
            cells[at + HITS + records.categoryCode(i)]++;
        }
    }

    @Override
    public void finished(TraceReport report) {
        waves = report.get(TraceReport.Count.WAVES);
        long unplaced = report.get(TraceReport.Count.RECORDS_WITHOUT_CODE) + report.get(TraceReport.Count.RECORDS_LOST);
        faults = Long.signum(unplaced)
                + Long.signum(report.get(TraceReport.Count.PACKET_LOSSES))
                + Long.signum(report.get(TraceReport.Count.INCOMPLETE_WAVES));
        List<Line> all = new ArrayList<>();
        for (Kernel kernel : kernels) {
            int sites = Math.min(kernel.code.siteLimit(), kernel.cells.length / CELLS);
            for (int index = TracedKernel.FIRST_RESOLVED; index < sites; index++) {
                if (kernel.cells[index * CELLS + FIRST] == Long.MAX_VALUE) continue;
                Site site = kernel.code.site(index);
                long codeObject = Code.idOf(site, kernel.code, kernel.codeObject);
                all.add(new Line(codeObject, site.line(), kernel.cells, index * CELLS));
            }
        }
        kernels.clear();
        all.sort(null);
        for (Line line : all) {
            hits += line.hits();
            // Several kernels may share an instruction.
            if (!lines.isEmpty() && lines.getLast().compareTo(line) == 0)
                lines.getLast().add(line);
            else lines.add(line);
        }
    }

    private Kernel kernel(Wave wave) {
        for (Kernel kernel : kernels) {
            if (kernel.code.equals(wave.kernel())
                    && kernel.codeObject == wave.entry().codeObject()) return kernel;
        }
        kernels.add(new Kernel(wave.kernel(), wave.entry().codeObject()));
        return kernels.getLast();
    }
}
