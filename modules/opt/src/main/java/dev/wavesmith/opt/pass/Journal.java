package dev.wavesmith.opt.pass;

import dev.wavesmith.base.TextBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that a run has to say apart from its result. Each kernel has its own, so the order is the same on any threads. */
public final class Journal {
    private final List<String> lines = new ArrayList<>();
    private final Map<String, TextBuffer> dumps = new LinkedHashMap<>();
    private final Map<String, Long> nanoseconds = new LinkedHashMap<>();

    public void say(String line) {
        lines.add(line);
    }

    /** The text of a file that is to be written beside the result. */
    public TextBuffer dump(String file) {
        return dumps.computeIfAbsent(file, _ -> new TextBuffer());
    }

    public void spend(String pass, long time) {
        nanoseconds.put(pass, nanoseconds.getOrDefault(pass, 0L) + time);
    }

    public void add(Journal other) {
        lines.addAll(other.lines);
        other.dumps.forEach((file, text) -> dump(file).append(text));
        other.nanoseconds.forEach(this::spend);
    }

    /** The lines so far, which are then forgotten. */
    public List<String> takeLines() {
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }

    public Map<String, TextBuffer> dumps() {
        return dumps;
    }

    /** By pass, in the order of their first runs. */
    public Map<String, Long> nanoseconds() {
        return nanoseconds;
    }
}
