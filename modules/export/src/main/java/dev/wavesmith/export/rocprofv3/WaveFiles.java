package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.export.rocprofv3.WaitRules.Rule;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.Wave;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Writes the files of the waves that follow each other in one slot. */
final class WaveFiles {
    /** An instruction's row in {@code code.json}, and what it does to the wait counters. */
    record Line(int number, Rule rule) {
        static final Line NONE = new Line(CodeFile.NO_LINE, Rule.NONE);
    }

    /** A wave without records and with fewer states than this only started and ended, and gets no file. */
    private static final int FEWEST_STATES = 3;

    private final int engine;
    private final Path folder;
    private final TextFile file = new TextFile();
    private final TextBuffer timeline = new TextBuffer();
    private final WaitLists waits = new WaitLists();
    private int written;
    private long records;
    private long states;
    private long statesUntil;

    WaveFiles(int engine, Path folder) {
        this.engine = engine;
        this.folder = folder;
    }

    void begin(Wave wave) {
        String name = "se" + engine + "_sm" + wave.simd() + "_sl" + wave.slot() + "_wv" + written + ".json";
        file.start(folder.resolve(name)).append("{\"wave\":{\"instructions\":[");
        timeline.clear();
        waits.clear();
        records = 0;
        states = 0;
        statesUntil = wave.begin();
    }

    void add(Records part, IntFunction<Line> lineOfSite) {
        TextBuffer out = file.text;
        for (int i = 0; i < part.size(); i++) {
            Line line = part.isResolved(i) ? lineOfSite.apply(part.site(i)) : Line.NONE;
            if (records++ > 0) out.append(',');
            out.append('[').append(part.time(i)).append(',').append(part.categoryCode(i));
            out.append(',').append(part.stall(i)).append(',').append(part.duration(i));
            out.append(',').append(line.number).append(']');
            waits.run(line.rule, line.number);
        }
        file.flushIfFull();
    }

    void add(States part, StateCounts counts) {
        for (int i = 0; i < part.size(); i++) {
            if (states++ > 0) timeline.append(',');
            timeline.append('[')
                    .append(part.state(i).code())
                    .append(',')
                    .append(part.cycles(i))
                    .append(']');
        }
        statesUntil = counts.add(part, statesUntil);
    }

    /** Adds the file, if there is one, to the tree of {@code filenames.json}. */
    void end(Wave wave, long time, Map<String, Object> index) {
        if (!isWorthAFile()) return;
        TextBuffer out = file.text.append("],\"timeline\":[").append(timeline);
        out.append("],\"waitcnt\":[").append(waits.text).append("],\"cu\":").append(wave.cu());
        out.append(",\"id\":").append(written).append(",\"simd\":").append(wave.simd());
        out.append(",\"slot\":").append(wave.slot()).append(",\"begin\":").append(wave.begin());
        out.append(",\"end\":").append(time).append("},\"name\":\"SE").append(engine);
        out.append("\",\"duration\":").append(time - wave.begin());
        out.append(",\"num_insts\":")
                .append(records)
                .append(",\"num_stitched\":")
                .append(records)
                .append('}');
        file.flush();
        Json.put(index, List.of(wave.simd(), wave.slot(), written++), List.of(file.name(), wave.begin(), time));
    }

    private boolean isWorthAFile() {
        return records > 0 || states >= FEWEST_STATES;
    }
}
