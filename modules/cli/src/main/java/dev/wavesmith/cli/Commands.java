package dev.wavesmith.cli;

import java.util.List;
import java.util.function.Supplier;

/** Every command. Only the one that runs is built. */
final class Commands {
    record Entry(String name, String summary, Supplier<Tool> tool) {}

    static final List<Entry> ALL = List.of(
            new Entry(
                    "hotspots",
                    "Cycles and stalls by instruction, source line, function or class",
                    HotspotsCommand::new),
            new Entry("explain", "Why a kernel is slow, and what a fix could gain", ExplainCommand::new),
            new Entry("diff", "Whether a change helped, and where", DiffCommand::new),
            new Entry("info", "What a capture holds, and whether it is any good", InfoCommand::new),
            new Entry("dump", "A capture's tokens, waves, instructions and other records", DumpCommand::new),
            new Entry("view", "Timeline, assembly and source in a browser", ViewCommand::new),
            new Entry("export", "A capture as one page, rocprofv3's files, Perfetto or Parquet", ExportCommand::new),
            new Entry("query", "SQL over captures and bundles", QueryCommand::new),
            new Entry("check", "A kernel's missing waits and hazards", CheckCommand::new),
            new Entry("opt", "Optimize a kernel, or run stinkytofu-opt's passes on it", () -> OptTool::run),
            new Entry("expand", "Assembly with its macros and symbols resolved", ExpandCommand::new),
            new Entry("predict", "A kernel's cycles, without a GPU", PredictCommand::new),
            new Entry("lift", "A code object as assembly", LiftCommand::new),
            new Entry("instrument", "Plant SQTT markers in LLVM IR", InstrumentCommand::new),
            new Entry("cc", "Compile with markers or a profile in the device code", CcCommand::new),
            new Entry("markers", "Regions, values, address traces and flame graphs from markers", MarkersCommand::new),
            new Entry("pgo", "Turn a capture into an LLVM sample profile", PgoCommand::new),
            new Entry("profile-summary", "Read, convert or set LLVM's ProfileSummary", ProfileSummaryCommand::new),
            new Entry("iree", "IREE profile reports, as iree-profile prints them", () -> IreeCommands::profile),
            new Entry("iree-render", "An IREE profile as a Perfetto trace", () -> IreeCommands::render),
            new Entry("completion", "Shell completion for bash, zsh or fish", CompletionCommand::new),
            new Entry("version", "Print the version", () -> Main::version));

    private Commands() {}
}
