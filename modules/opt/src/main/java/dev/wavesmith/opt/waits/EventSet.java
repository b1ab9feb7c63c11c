package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.waits.Event;
import java.util.List;

/** Sets of {@link Event} as bit masks. */
final class EventSet {
    static final long MEMORY = ofStages(Event.Stage.DONE, Event.Stage.SENT, Event.Stage.TRANSLATED);
    static final long DONE = ofStages(Event.Stage.DONE);
    static final long EXPERT = ofStages(Event.Stage.COMPUTED, Event.Stage.READ);
    static final long ALU = EXPERT | ofStages(Event.Stage.COMMITTED);
    /** The events that end when their instruction is done, at the latest. */
    static final long EARLY = ofStages(Event.Stage.READ, Event.Stage.SENT, Event.Stage.TRANSLATED);

    private EventSet() {}

    static long of(List<Event> events) {
        long set = 0;
        for (int i = 0; i < events.size(); i++) set |= events.get(i).bit();
        return set;
    }

    static long ofStages(Event.Stage... stages) {
        long set = 0;
        for (Event event : Event.ALL) {
            if (List.of(stages).contains(event.stage())) set |= event.bit();
        }
        return set;
    }
}
