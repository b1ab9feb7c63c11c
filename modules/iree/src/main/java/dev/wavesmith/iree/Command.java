package dev.wavesmith.iree;

import dev.wavesmith.base.InputException;
import dev.wavesmith.iree.report.AttReport;
import dev.wavesmith.iree.report.CatReport;
import dev.wavesmith.iree.report.CommandReport;
import dev.wavesmith.iree.report.CounterReport;
import dev.wavesmith.iree.report.DispatchReport;
import dev.wavesmith.iree.report.ExecutableReport;
import dev.wavesmith.iree.report.ExplainReport;
import dev.wavesmith.iree.report.Export;
import dev.wavesmith.iree.report.MemoryReport;
import dev.wavesmith.iree.report.Query;
import dev.wavesmith.iree.report.QueueReport;
import dev.wavesmith.iree.report.Report;
import dev.wavesmith.iree.report.StatisticsReport;
import dev.wavesmith.iree.report.SummaryReport;
import java.util.List;
import java.util.Locale;

/** The commands of iree-profile, and the flags that each takes beside {@code --format}. */
enum Command implements Report {
    SUMMARY(""),
    STATISTICS(""),
    EXPLAIN("filter id"),
    EXECUTABLE("filter id dispatch_events"),
    DISPATCH("filter id dispatch_events"),
    COMMAND("filter id dispatch_events"),
    COUNTER("filter id counter_samples"),
    MEMORY("filter id"),
    QUEUE("filter id dispatch_events"),
    EXPORT("output"),
    CAT(""),
    ATT("filter id rocm_library_path");

    private final String flags;

    Command(String flags) {
        this.flags = flags;
    }

    static Command named(String name) {
        for (Command command : values()) {
            if (command.toString().equals(name)) return command;
        }
        throw new InputException("unknown command '" + name + "'; --help lists the commands");
    }

    @Override
    public void print(Request request) {
        switch (this) {
            case SUMMARY -> SummaryReport.print(request);
            case STATISTICS -> StatisticsReport.print(request);
            case EXPLAIN -> ExplainReport.print(request);
            case EXECUTABLE -> ExecutableReport.print(request);
            case DISPATCH -> DispatchReport.print(request);
            case COMMAND -> CommandReport.print(request);
            case COUNTER -> CounterReport.print(request);
            case MEMORY -> MemoryReport.print(request);
            case QUEUE -> QueueReport.print(request);
            case EXPORT -> Export.print(request);
            case ATT -> AttReport.print(request);
            case CAT -> CatReport.print(request);
        }
    }

    /** Refuses a format or a flag that this command does not take. A flag with its default value is always taken. */
    void check(Flags given, Query query) {
        List<String> formats = this == EXPORT ? List.of(Export.FORMAT) : List.of("text", "jsonl");
        if (!formats.contains(given.format)) {
            throw new InputException(
                    this + " takes --format=" + String.join(" or ", formats) + ", not " + given.format);
        }
        checkFlag("filter", query.hasFilter());
        checkFlag("id", query.hasId());
        checkFlag("output", !given.output.isEmpty() && !given.output.equals("-"));
        checkFlag("dispatch_events", given.dispatchEvents);
        checkFlag("counter_samples", given.counterSamples);
        checkFlag("rocm_library_path", !given.rocmLibraryPath.isEmpty());
        if (query.events() && !given.format.equals("jsonl")) {
            throw new InputException(
                    (given.dispatchEvents ? "--dispatch_events" : "--counter_samples") + " needs --format=jsonl");
        }
    }

    private void checkFlag(String flag, boolean given) {
        if (given && !List.of(flags.split(" ", -1)).contains(flag)) {
            throw new InputException(this + " does not take --" + flag);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
