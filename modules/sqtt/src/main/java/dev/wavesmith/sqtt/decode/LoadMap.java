package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.TokenScan;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns addresses in memory into places in code objects, as loads and unloads go by. */
final class LoadMap {
    private final MemorySegment trace;
    private final NavigableMap<Long, Load> given = new TreeMap<>();
    private final NavigableMap<Long, Load> current = new TreeMap<>();
    private final Map<Long, Load> currentById = new HashMap<>();
    private @Nullable NavigableMap<Long, Load> announcedLate;

    // Most waves start where the one before did.
    private long lastPc;
    private Address lastAddress = Address.UNKNOWN;

    LoadMap(MemorySegment trace, List<Load> givenLoads) {
        this.trace = trace;
        for (Load load : givenLoads) given.put(load.address(), load);
    }

    /** Returns the load that begins or ends, or null if the record repeats what is known. */
    @Nullable
    Load apply(UserData.Change change) {
        lastPc = 0;
        lastAddress = Address.UNKNOWN;
        Load load = change.load();
        if (!change.loaded()) {
            Load ended = currentById.remove(load.codeObject());
            if (ended != null) current.remove(ended.address(), ended);
            return ended;
        }
        if (load.codeObject() == 0 || currentById.putIfAbsent(load.codeObject(), load) != null) return null;
        current.put(load.address(), load);
        return load;
    }

    Address resolve(long pc) {
        if (pc == lastPc) return lastAddress;
        Load load = holding(given, pc);
        if (load == null) load = holding(current, pc);
        if (load == null && pc != 0) load = holding(announcedLate(), pc);
        lastPc = pc;
        lastAddress = load == null ? new Address(0, pc) : new Address(load.codeObject(), pc - load.address());
        return lastAddress;
    }

    private static @Nullable Load holding(NavigableMap<Long, Load> loads, long pc) {
        Map.Entry<Long, Load> below = loads.floorEntry(pc);
        return below != null && below.getValue().holds(pc) ? below.getValue() : null;
    }

    /** The code objects that were there from the start, wherever in the trace their records stand. */
    private NavigableMap<Long, Load> announcedLate() {
        if (announcedLate != null) return announcedLate;
        NavigableMap<Long, Load> found = new TreeMap<>();
        Family family = Header.read(trace).family();
        UserData records = new UserData();
        TokenScan.count(trace, (layout, word, _) -> {
            RegisterWrite write = RegisterWrite.of(family, layout, word);
            UserData.Change change = write == null ? null : records.accept(write);
            if (change != null
                    && change.loaded()
                    && change.beforeTrace()
                    && change.load().codeObject() != 0) {
                found.putIfAbsent(change.load().address(), change.load());
            }
        });
        announcedLate = found;
        return found;
    }
}
