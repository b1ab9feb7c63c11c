package dev.wavesmith.asm.lift;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.codeobject.KernelUsage;
import dev.wavesmith.codeobject.Occupancy;
import dev.wavesmith.codeobject.llvm.Demangler;
import dev.wavesmith.isa.program.Kernel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The registers, LDS, spills and occupancy of the kernels in a file. */
public final class KernelReport {
    /** More kernels than this are shown as a table. */
    private static final int MOST_IN_FULL = 4;

    /** Compilers ask for more VGPRs than they use where LDS limits the waves anyway. Less than this is rounding. */
    private static final int LARGEST_GRANULE = 24;

    private static final int NAME_WIDTH = 100;
    private static final List<Column> COLUMNS = List.of(
            Column.text("target"),
            Column.number("wave_size"),
            Column.number("vgprs"),
            Column.number("agprs"),
            Column.number("sgprs"),
            Column.number("lds_bytes"),
            Column.number("scratch_bytes"),
            Column.number("vgpr_spills"),
            Column.number("sgpr_spills"),
            Column.number("workgroup_size"),
            Column.number("waves_per_simd"),
            Column.text("limited_by"),
            Column.text("file"),
            Column.text("kernel"));

    /**
     * What only the launch knows.
     *
     * @param workgroupSize 0 for the size that each kernel requires, or the largest that it allows
     * @param ldsBytes added to each kernel's own
     */
    public record Launch(int workgroupSize, long ldsBytes) {
        public Launch {
            if (workgroupSize < 0 || workgroupSize > KernelUsage.LARGEST_WORKGROUP) {
                throw new InputException("a work-group has 1 to " + KernelUsage.LARGEST_WORKGROUP + " lanes");
            }
            if (ldsBytes < 0) throw new InputException("an amount of LDS cannot be negative");
        }
    }

    private record Row(String file, KernelUsage usage, int workgroupSize, long ldsBytes, Occupancy occupancy) {}

    private final List<Row> rows = new ArrayList<>();
    private final Launch launch;

    /** Reads files of any kind that {@link KernelFiles} opens. A code object is not disassembled for this. */
    public KernelReport(List<Path> files, ReadOptions options, Glob kernels, Launch launch) {
        this.launch = launch;
        for (Path file : files) read(file, options, kernels);
        if (rows.isEmpty()) throw KernelFiles.noKernel(files.getFirst(), kernels);
    }

    private void read(Path file, ReadOptions options, Glob kernels) {
        if (KernelFiles.isBinary(file)) {
            KernelFiles.forEachCodeObject(
                    file,
                    options,
                    kernels,
                    code -> code.kernels().stream()
                            .filter(KernelFiles.named(kernels))
                            .forEach(kernel -> add(code.name(), KernelUsage.of(code, kernel))));
        } else {
            Assembly assembly = Assembly.read(file, options);
            AssemblyUsage usage = new AssemblyUsage(assembly);
            for (Kernel kernel : KernelFiles.matching(assembly, kernels)) {
                if (!kernel.isEntry()) continue;
                add(file.toString(), usage.of(kernel));
            }
        }
    }

    public void write(Format format, TextBuffer out) {
        if (format != Format.TEXT || rows.size() > MOST_IN_FULL) {
            writeTable(format, out);
            return;
        }
        for (int i = 0; i < rows.size(); i++) writeInFull(rows.get(i), i == 0 ? out : out.append('\n'));
    }

    private void add(String file, KernelUsage usage) {
        int size = launch.workgroupSize > 0 ? launch.workgroupSize : usage.workgroupSize();
        long ldsBytes = usage.ldsBytes() + launch.ldsBytes;
        rows.add(new Row(file, usage, size, ldsBytes, Occupancy.of(usage, size, ldsBytes)));
    }

    private void writeTable(Format format, TextBuffer out) {
        try (Table table = Table.open(format, out, COLUMNS)) {
            for (Row row : rows) {
                KernelUsage usage = row.usage;
                table.add(usage.target().toString()).add(usage.waveSize());
                table.add(usage.vgprs()).add(usage.agprs()).add(usage.sgprs());
                table.add(row.ldsBytes).add(usage.scratchBytes());
                usage.vgprSpills().ifPresentOrElse(table::add, table::addEmpty);
                usage.sgprSpills().ifPresentOrElse(table::add, table::addEmpty);
                table.add(row.workgroupSize).add(row.occupancy.wavesPerSimd());
                StringJoiner limits = new StringJoiner(" ");
                row.occupancy.limits().forEach(limit -> limits.add(limit.name().toLowerCase(Locale.ROOT)));
                table.add(limits.toString());
                String name = Demangler.demangle(usage.name());
                if (format == Format.TEXT) {
                    table.add(Path.of(row.file).getFileName().toString()).add(Texts.shorten(name, NAME_WIDTH));
                } else {
                    table.add(row.file).add(name);
                }
                table.endRow();
            }
        }
    }

    private static void writeInFull(Row row, TextBuffer out) {
        KernelUsage usage = row.usage;
        Occupancy occupancy = row.occupancy;
        out.line(Texts.printable(Demangler.demangle(usage.name())));
        out.line("  target     " + usage.target() + ", " + usage.waveSize() + " lanes a wave, " + row.workgroupSize
                + " a work-group");
        out.line("  registers  " + Texts.count(usage.vgprs(), "VGPR") + ", "
                + (usage.agprs() > 0 ? Texts.count(usage.agprs(), "AGPR") + ", " : "")
                + Texts.count(usage.sgprs(), "SGPR")
                + (usage.allocatedVgprs() >= usage.vgprs() + usage.agprs() + LARGEST_GRANULE
                        ? "; the descriptor asks for " + Texts.count(usage.allocatedVgprs(), "VGPR")
                        : ""));
        out.line("  LDS        " + Texts.count(row.ldsBytes, "byte") + " a work-group"
                + (row.ldsBytes == 0 ? " (give what the launch adds with --lds)" : ""));
        out.line("  scratch    " + Texts.count(usage.scratchBytes(), "byte") + " a lane"
                + (usage.hasDynamicStack() ? ", and a stack of unknown depth" : ""));
        if (usage.vgprSpills().isPresent()) {
            out.line("  spills     " + Texts.count(usage.vgprSpills().getAsInt(), "VGPR") + ", "
                    + Texts.count(usage.sgprSpills().orElse(0), "SGPR"));
        }
        out.line("  occupancy  " + occupancy.wavesPerSimd() + " of " + occupancy.waveSlots() + " waves a SIMD");
        for (Occupancy.Limit limit : occupancy.limits()) out.line("             " + advice(row, limit));
    }

    private static String advice(Row row, Occupancy.Limit limit) {
        Occupancy occupancy = row.occupancy;
        int next = occupancy.wavesPerSimd() + 1;
        String gain = " would allow " + Texts.count(next, "wave");
        return switch (limit) {
            case VGPRS ->
                "limited by VGPRs: " + occupancy.vgprsFor(next) + (row.usage.agprs() > 0 ? " with the AGPRs" : "")
                        + gain;
            case SGPRS -> "limited by SGPRs: " + occupancy.sgprsFor(next) + gain;
            case LDS -> "limited by LDS: " + Texts.count(occupancy.ldsBytesFor(next), "byte") + gain + " or more";
            case WORKGROUP_SIZE, WAVE_SLOTS -> "limited by the work-group size";
        };
    }
}
