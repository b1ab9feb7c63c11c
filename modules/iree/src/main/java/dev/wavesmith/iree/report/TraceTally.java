package dev.wavesmith.iree.report;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Sums one thread trace by instruction. */
final class TraceTally implements TraceSink {
    /** One instruction's sums. {@code category} is the one that most of its records have. */
    record Line(
            Address address,
            String text,
            Category category,
            long hits,
            long duration,
            long stall,
            long first,
            long last) {}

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

    /** The cells of an instruction, which several kernels may share. */
    private static final class Sums implements Comparable<Sums> {
        final Address address;
        final Site site;
        final long[] cells;

        Sums(Address address, Site site, long[] cells) {
            this.address = address;
            this.site = site;
            this.cells = cells;
        }

        @Override
        public int compareTo(Sums other) {
            int order = Long.compare(address.codeObject(), other.address.codeObject());
            return order != 0 ? order : Long.compare(address.vaddr(), other.address.vaddr());
        }

        void add(long[] more) {
            cells[DURATION] += more[DURATION];
            cells[STALL] += more[STALL];
            cells[FIRST] = Math.min(cells[FIRST], more[FIRST]);
            cells[LAST] = Math.max(cells[LAST], more[LAST]);
            for (int cell = HITS; cell < CELLS; cell++) cells[cell] += more[cell];
        }

        Line line() {
            int commonest = HITS;
            long hits = 0;
            for (int cell = HITS; cell < CELLS; cell++) {
                hits += cells[cell];
                if (cells[cell] > cells[commonest]) commonest = cell;
            }
            Category category = Category.of(commonest - HITS);
            return new Line(
                    address,
                    site.line().text(),
                    category,
                    hits,
                    cells[DURATION],
                    cells[STALL],
                    cells[FIRST],
                    cells[LAST]);
        }
    }

    private final List<Kernel> kernels = new ArrayList<>();

    /** By address, once the trace has ended. */
    final List<Line> lines = new ArrayList<>();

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
        List<Sums> all = new ArrayList<>();
        for (Kernel kernel : kernels) {
            int sites = Math.min(kernel.code.siteLimit(), kernel.cells.length / CELLS);
            for (int index = TracedKernel.FIRST_RESOLVED; index < sites; index++) {
                if (kernel.cells[index * CELLS + FIRST] == Long.MAX_VALUE) continue;
                Site site = kernel.code.site(index);
                Address address = new Address(
                        Code.idOf(site, kernel.code, kernel.codeObject),
                        site.line().address());
                all.add(new Sums(address, site, Arrays.copyOfRange(kernel.cells, index * CELLS, (index + 1) * CELLS)));
            }
        }
        kernels.clear();
        all.sort(null);
        for (int i = 0; i < all.size(); ) {
            Sums sums = all.get(i++);
            while (i < all.size() && sums.compareTo(all.get(i)) == 0) sums.add(all.get(i++).cells);
            lines.add(sums.line());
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
