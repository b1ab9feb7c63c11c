package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Glob;
import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.ireeprof.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one device spent the time from its first span's start to its last one's end, over all its queues. */
public final class DeviceProfile {
    /**
     * A time in which nothing ran.
     *
     * @param cause the one that accounts for most of it
     * @param next the work that ended it
     */
    public record Gap(long start, long length, Activity cause, String next, long submission) {}

    private static final int GAPS_KEPT = 100;
    private static final Activity[] ACTIVITIES = Activity.values();

    private final long device;
    private final Axis axis;
    private final Submissions submissions;
    private final Glob wanted;
    private final Groups<FunctionTimes> byId = new Groups<>();
    private final Map<String, FunctionTimes> byName = new LinkedHashMap<>();
    /** For each queue, the submission that last started something. */
    private final KeyTable latest = new KeyTable(1);

    private final long[] budget = new long[ACTIVITIES.length];
    private final long[] busyUntil = new long[Activity.SUBMISSION.ordinal() + 1];
    private final @Nullable Gap[] longestByCause = new Gap[ACTIVITIES.length];
    private final List<Gap> longest = new ArrayList<>();
    private final long start;
    private long now;

    DeviceProfile(Spans.View first, Axis axis, Submissions submissions, Glob wanted) {
        this.device = first.device();
        this.axis = axis;
        this.submissions = submissions;
        this.wanted = wanted;
        this.start = first.start();
        this.now = start;
    }

    public long device() {
        return device;
    }

    public Axis axis() {
        return axis;
    }

    public long start() {
        return start;
    }

    /** The sum of {@link #time} over all activities. */
    public long length() {
        return now - start;
    }

    public long time(Activity activity) {
        return budget[activity.ordinal()];
    }

    /** The longest gaps between submissions, longest first. */
    public List<Gap> gaps() {
        return List.copyOf(longest);
    }

    /** The functions that were asked for, costliest first. */
    public List<FunctionTimes> functions() {
        List<FunctionTimes> functions = new ArrayList<>(byName.values());
        functions.removeIf(function -> !wanted.matches(function.name()));
        functions.sort((a, b) -> Long.compare(b.time().sum(), a.time().sum()));
        return functions;
    }

    /** The sum over all dispatches. It exceeds the time of {@link Activity#DISPATCH} where they overlap. */
    public long dispatchTime() {
        long sum = 0;
        for (FunctionTimes function : byName.values()) sum += function.time().sum();
        return sum;
    }

    @Nullable
    Gap longestGap(Activity cause) {
        return longestByCause[cause.ordinal()];
    }

    /** Spans must come in the order of their starts. */
    void add(Spans.View span) {
        long from = span.start();
        advance(from);
        Span layout = span.layout();
        int queue = latest.add(span.queue(), layout.stream(span.event()), 0, 0);
        if (span.submission() != 0 && latest.get(queue, 0) == span.submission()) spend(Activity.SUBMISSION, from);
        if (now < from) addGap(span, from);
        latest.set(queue, 0, span.submission());
        Activity kind = span.kind();
        busyUntil[kind.ordinal()] = Math.max(busyUntil[kind.ordinal()], span.end());
        if (kind == Activity.DISPATCH) function(span).add(span);
    }

    /** Gives the time up to {@code limit} to the spans that are under way. */
    void advance(long limit) {
        for (int i = 0; i < busyUntil.length; i++) spend(ACTIVITIES[i], Math.min(busyUntil[i], limit));
    }

    private long spend(Activity activity, long until) {
        if (until <= now) return 0;
        long time = until - now;
        budget[activity.ordinal()] += time;
        now = until;
        return time;
    }

    /** The history of the work that ends a gap tells why it did not start earlier. */
    private void addGap(Spans.View next, long end) {
        long from = now;
        int submission = axis.isHost() ? submissions.find(next.layout(), next.event()) : -1;
        Activity cause = Activity.UNKNOWN;
        if (submission >= 0) {
            long late = spend(Activity.NOT_SUBMITTED, Math.min(submissions.submitted(submission), end));
            long waiting = spend(Activity.WAITING, Math.min(submissions.ready(submission), end));
            cause = late >= waiting ? Activity.NOT_SUBMITTED : Activity.WAITING;
            if (spend(Activity.LAUNCH, end) > Math.max(late, waiting)) cause = Activity.LAUNCH;
        }
        spend(Activity.UNKNOWN, end);
        Gap worst = longestGap(cause);
        boolean isWorst = worst == null || end - from > worst.length();
        if (!isWorst
                && longest.size() == GAPS_KEPT
                && end - from <= longest.getLast().length()) return;
        Gap gap = new Gap(from, end - from, cause, next.name(), next.submission());
        if (isWorst) longestByCause[cause.ordinal()] = gap;
        longest.add(gap);
        longest.sort((a, b) -> Long.compare(b.length(), a.length()));
        if (longest.size() > GAPS_KEPT) longest.removeLast();
    }

    private FunctionTimes function(Spans.View dispatch) {
        long ordinal = dispatch.layout().function(dispatch.event());
        long executable = dispatch.layout().executable(dispatch.event());
        FunctionTimes function = byId.get(ordinal, executable);
        if (function != null) return function;
        function = byName.computeIfAbsent(dispatch.name(), name -> new FunctionTimes(device, name));
        return byId.put(ordinal, executable, 0, 0, function);
    }
}
