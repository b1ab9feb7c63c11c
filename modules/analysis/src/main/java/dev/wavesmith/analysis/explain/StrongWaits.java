package dev.wavesmith.analysis.explain;

import static dev.wavesmith.base.Texts.count;

import dev.wavesmith.analysis.explain.Finding.Topic;
import dev.wavesmith.analysis.flow.Routine;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.WaitLink;
import dev.wavesmith.check.Checker;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prices the waits that {@code check} finds stronger than needed. */
public final class StrongWaits {
    private static final int WAITS_NAMED = 2;

    /**
     * A wait that could be weaker.
     *
     * @param cycles those that it spent on the counters in question, which is the most that a weaker one could save
     * @param likely what it would save if all operations took equally long
     */
    public record Priced(Executed waiter, String remark, long cycles, long likely) {}

    private final Scales scales;

    StrongWaits(Scales scales) {
        this.scales = scales;
    }

    /** Those that cost any cycles, the likeliest gain first. */
    public static List<Priced> of(KernelRun run) {
        Map<Executed, List<WaitLink>> links = new HashMap<>();
        for (WaitLink link : run.links())
            links.computeIfAbsent(link.waiter(), _ -> new ArrayList<>()).add(link);
        IdentityHashMap<Instruction, Executed> waits = new IdentityHashMap<>();
        List<Routine> routines = new ArrayList<>();
        for (Executed each : run.instructions()) {
            Step step = each.step();
            if (step == null || !each.is(Kind.WAIT) || !links.containsKey(each)) continue;
            waits.put(step.instruction(), each);
            if (!routines.contains(step.routine())) routines.add(step.routine());
        }
        List<Priced> priced = new ArrayList<>();
        for (Routine routine : routines) {
            for (dev.wavesmith.check.Finding remark : Checker.check(routine.kernel())) {
                Executed wait = waits.get(remark.instruction());
                if (wait == null || !remark.rule().equals("needless-wait")) continue;
                priced.add(price(
                        wait,
                        remark,
                        links.getOrDefault(wait, List.of()),
                        routine.target().generation()));
            }
        }
        priced.removeIf(each -> each.cycles == 0);
        priced.sort(Comparator.comparingLong(each -> -each.likely));
        return priced;
    }

    void addTo(List<Finding> findings) {
        KernelRun run = scales.run;
        if (!scales.matters(run.links().stream().mapToLong(WaitLink::exposed).sum())) return;
        List<Priced> priced = of(run);
        double exposed = 0;
        for (Priced each : priced) {
            Loss loss = scales.loss(List.of(each.waiter), Scales.STALLS);
            exposed += (double) loss.exposed() * each.likely / loss.cycles();
        }
        if (!scales.matters(Math.round(exposed))) return;
        List<String> evidence = new ArrayList<>();
        for (Priced each : priced.subList(0, Math.min(priced.size(), WAITS_NAMED))) {
            evidence.add(Words.one(each.waiter) + ": " + each.remark + ". It lasts "
                    + Words.per(each.cycles, each.waiter.hits()) + " cycles, about "
                    + Words.per(each.likely, each.waiter.hits()) + " of them for operations that it does not need.");
        }
        List<Executed> waits = priced.stream().map(Priced::waiter).toList();
        findings.add(new Finding(
                Topic.STRONG_WAITS,
                count(priced.size(), "wait") + (priced.size() == 1 ? " is" : " are") + " stronger than needed",
                evidence,
                "Weaken them; `wavesmith check` lists each with its replacement.",
                Math.round(exposed),
                scales.boundOfStalls(waits),
                waits,
                null));
    }

    private static Priced price(
            Executed wait, dev.wavesmith.check.Finding remark, List<WaitLink> links, Generation generation) {
        Wait written = WaitCodec.decode(remark.instruction(), generation);
        Wait enough = Wait.NONE;
        for (Instruction mend : remark.mend()) enough = enough.and(WaitCodec.decode(mend, generation));
        long cycles = 0;
        long likely = 0;
        for (Counter counter : written.counters()) {
            int spared = enough.limit(counter) - written.limit(counter);
            if (spared <= 0) continue;
            List<WaitLink> youngestFirst = links.stream()
                    .filter(link -> counts(link.operation(), counter, generation))
                    .sorted(Comparator.comparingLong(WaitLink::meanLead))
                    .toList();
            long own = youngestFirst.stream().mapToLong(WaitLink::cycles).sum();
            cycles += own;
            likely += spared >= youngestFirst.size()
                    ? own
                    : Math.min(
                            own,
                            wait.hits()
                                    * (youngestFirst.get(spared).meanLead()
                                            - youngestFirst.getFirst().meanLead()));
        }
        // A flat access is on two counters.
        long all = wait.cycles().total() - wait.cycles().total(Cause.ISSUING);
        return new Priced(wait, remark.message(), Math.min(cycles, all), Math.min(likely, all));
    }

    private static boolean counts(Executed operation, Counter counter, Generation generation) {
        return Events.of(Objects.requireNonNull(operation.step()).instruction(), generation).stream()
                .anyMatch(event -> event.counter(generation) == counter);
    }
}
