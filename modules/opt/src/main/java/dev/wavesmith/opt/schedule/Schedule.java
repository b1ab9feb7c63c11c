package dev.wavesmith.opt.schedule;

/** An order of a region's nodes, and how it fares. */
final class Schedule {
    private final int[] order;
    private final Timeline timeline;
    private final long score;

    Schedule(int[] order, Timeline timeline) {
        this.order = order;
        this.timeline = timeline;
        this.score = timeline.score();
    }

    static Schedule ofSource(Dependences graph) {
        int[] order = graph.sourceOrder();
        return new Schedule(order, Timeline.of(graph, order));
    }

    int[] order() {
        return order;
    }

    Timeline timeline() {
        return timeline;
    }

    /** Whether it takes no longer than {@code other}, and scores better by at least {@code margin}. */
    boolean beats(Schedule other, int margin) {
        return timeline.cycles() <= other.timeline.cycles() && score + margin <= other.score;
    }

    /** Whether nothing in it waits for an input. */
    boolean isSmooth() {
        return score == timeline.cycles()
                && timeline.now() == timeline.workEnd()
                && timeline.cycles() == timeline.now();
    }
}
