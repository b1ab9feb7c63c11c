package dev.wavesmith.capture.source;

import com.fasterxml.jackson.core.JsonToken;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.capture.code.CodeLibrary;
import dev.wavesmith.sqtt.token.Family;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code ui_output} folder: one dispatch, as rocprofv3 decoded it for the Compute Viewer. */
final class DecodedFolder {
    private record WaveFile(String name, long begin) {}

    static final String INDEX = "filenames.json";
    /** Only such names are taken from the index, so that it cannot point outside the folder. */
    private static final Pattern WAVE = Pattern.compile("se(\\d{1,9})_sm\\d+_sl\\d+_wv\\d+\\.json");

    private final Map<Integer, List<WaveFile>> waves = new TreeMap<>();
    private Family family = Family.GFX9;
    private boolean isSynthetic;

    private DecodedFolder() {}

    static boolean isOne(Path folder) {
        return Files.isRegularFile(folder.resolve(INDEX));
    }

    static Dispatch open(Path folder, String name, long number, CodeLibrary library) {
        DecodedFolder index = new DecodedFolder();
        index.readIndex(folder);
        DecodedCode code = new DecodedCode(folder.resolve("code.json"), name, library, index.family);
        List<Trace> traces = new ArrayList<>();
        index.waves.forEach((engine, files) -> {
            files.sort(Comparator.comparingLong(WaveFile::begin));
            List<Path> paths =
                    files.stream().map(file -> folder.resolve(file.name)).toList();
            traces.add(new DecodedTrace(
                    folder,
                    name + " (engine " + engine + ")",
                    number,
                    engine,
                    index.family,
                    size(paths),
                    paths,
                    code,
                    index.isSynthetic));
        });
        return new Dispatch(number, name, traces, code.code(), List.of());
    }

    private void readIndex(Path folder) {
        JsonFile.read(folder.resolve(INDEX), (field, value) -> {
            if (field.equals("gfxip")) family = family(value.getValueAsInt());
            if (field.equals("synthetic")) isSynthetic = value.getValueAsBoolean();
            if (value.currentToken() != JsonToken.START_ARRAY) return;
            Matcher wave = WAVE.matcher(value.nextToken() == JsonToken.VALUE_STRING ? value.getText() : "");
            if (!wave.matches()) return;
            value.nextToken();
            engine(wave.group(1)).add(new WaveFile(wave.group(), value.getValueAsLong()));
        });
        // An engine with no traced wave still has its occupancy.
        Path occupancy = folder.resolve(DecodedTrace.OCCUPANCY);
        if (Files.isRegularFile(occupancy)) {
            JsonFile.read(occupancy, (field, value) -> {
                if (value.currentToken() == JsonToken.START_ARRAY && field.matches("\\d{1,9}")) engine(field);
            });
        }
        if (waves.isEmpty()) engine("0");
    }

    private List<WaveFile> engine(String number) {
        return waves.computeIfAbsent(Integer.valueOf(number), _ -> new ArrayList<>());
    }

    private static Family family(int major) {
        return switch (major) {
            case 10 -> Family.GFX10;
            case 11 -> Family.GFX11;
            case 12 -> Family.GFX12;
            default -> Family.GFX9;
        };
    }

    private static long size(List<Path> files) {
        long bytes = 0;
        for (Path file : files) {
            try {
                if (Files.exists(file)) bytes += Files.size(file);
            } catch (IOException e) {
                throw InputException.of(file, e);
            }
        }
        return bytes;
    }
}
