package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.MemoryOperation;
import dev.wavesmith.ireeprof.Name;

/** The notes that end {@code explain}. */
final class Hints {
    private final Printer out;

    private Hints(Printer out) {
        this.out = out;
    }

    static void print(Printer out, DispatchScan scan, long queueEvents, MemoryLedger memory) {
        out.heading("hints:");
        Hints hints = new Hints(out);
        hints.printHealth(scan.catalog.bundle());
        Timing device = scan.device.matched();
        Timing host = scan.host.matched();
        String excluded = " had missing or reversed timestamps and were excluded from timing totals";
        hints.printIf(device.invalid() != 0, "warning", "dispatch", "some dispatch events" + excluded);
        hints.printIf(host.invalid() != 0, "warning", "dispatch", "some host execution dispatch spans" + excluded);
        hints.printIf(
                queueEvents == 0,
                "info",
                "queue",
                "queue event records are absent; queue dependency and gap hints are limited to dispatch timestamp"
                        + " intervals");
        boolean waited = false;
        for (MemoryLedger.Device one : memory.devices.values())
            waited |= one.counts[MemoryOperation.POOL_WAIT.code()] != 0;
        hints.printIf(
                waited,
                "warning",
                "memory",
                "pool wait events were observed; allocation readiness affected the captured queue schedule");
        hints.printIf(
                device.valid() == 0,
                "info",
                "dispatch",
                host.valid() != 0
                        ? "device dispatch events are absent; top dispatch analysis is using host execution dispatch spans"
                        : "no valid dispatch events were captured; enable queue profiling on a producer that emits"
                                + " device timestamps");
    }

    private void printHealth(Bundle bundle) {
        printIf(
                bundle.has(Content.UNKNOWN_FRAME, Content.UNKNOWN_CHUNK),
                "warning",
                "format",
                "unknown records or chunks were present; newer producer data may be missing from this analysis");
        printIf(
                bundle.chunks(Content.values()).truncated() != 0,
                "error",
                "format",
                "truncated chunks were present; timing and lifecycle totals may be incomplete");
        if (bundle.failedSessions().isEmpty()) return;
        out.print(Health.columns(bundle)
                .put("message", Name.of("profiling session end records reported non-OK status"))
                .row(
                        "explain_hint",
                        "severity='error' category='session' message non_ok_session_end_records" + Health.FIRST_FAILURE,
                        """
                          [error] session: {non_ok_session_end_records} profiling session end record(s) reported non-OK \
                        status; first session_id={first_non_ok_session_id} stream_id={first_non_ok_stream_id} \
                        event_id={first_non_ok_event_id} status={first_non_ok_status}({first_non_ok_status_code})
                        """));
    }

    private void printIf(boolean applies, String severity, String category, String message) {
        if (!applies) return;
        out.print(Columns.single()
                .put("severity", Name.of(severity))
                .put("category", Name.of(category))
                .put("message", Name.of(message))
                .row("explain_hint", "  [{severity}] {category}: {message}\n"));
    }
}
