package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.QueueDeviceEvent;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.ireeprof.Span;

/** When the device ran each queue's alloca and dealloca. */
final class DeviceLifetimes {
    /** One such operation. */
    record Operation(long event, long start, long end) {
        static final Operation NONE = new Operation(0, 0, 0);

        boolean isValid() {
            return start != 0 && !Unsigned.isLess(end, start);
        }
    }

    private final Groups<Operation> operations = new Groups<>();

    DeviceLifetimes(Catalog catalog) {
        catalog.bundle()
                .scan(
                        chunk -> {
                            while (chunk.nextRecord()) {
                                if (check(catalog, chunk)) add(chunk);
                            }
                        },
                        Content.QUEUE_DEVICE_EVENTS);
    }

    /** Whether a queue device event is an alloca or a dealloca, whose queue must then be known. */
    static boolean check(Catalog catalog, Entry event) {
        QueueOperation operation = QueueOperation.of(event.get(QueueDeviceEvent.TYPE));
        return (operation == QueueOperation.ALLOCA || operation == QueueOperation.DEALLOCA)
                && catalog.queue(Span.QUEUE_DEVICE, event) >= 0;
    }

    Operation find(QueueOperation type, long allocation, long submission, long device, long queue) {
        if (submission == 0 || queue == Field.NONE) return Operation.NONE;
        Operation found = operations.get(allocation, submission, KeyTable.pair(device, queue), type.code());
        return found == null ? Operation.NONE : found;
    }

    private void add(Entry event) {
        Span span = Span.QUEUE_DEVICE;
        operations.computeIfAbsent(
                event.get(QueueDeviceEvent.ALLOCATION),
                span.submission(event),
                span.deviceAndQueue(event),
                span.operation(event),
                () -> new Operation(span.id(event), span.start(event), span.end(event)));
    }
}
