package dev.wavesmith.capture.source;

import com.fasterxml.jackson.core.JsonToken;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A trace numbers its performance counters. Only rocprofv3's decoded folders say what they count. */
public final class CounterNames {
    private CounterNames() {}

    /** The names in a decoded folder among or beside {@code captureFiles}, or none. */
    public static List<String> find(List<Path> captureFiles, Diagnostics diagnostics) {
        List<String> names = new ArrayList<>();
        for (Path folder : SourceFiles.decodedFolders(captureFiles)) {
            if (!DecodedFolder.isOne(folder)) continue;
            try {
                JsonFile.read(folder.resolve(DecodedFolder.INDEX), (field, value) -> {
                    if (!field.equals("counter_names") || value.currentToken() != JsonToken.START_ARRAY) return;
                    while (value.nextToken() == JsonToken.VALUE_STRING) names.add(value.getText());
                });
            } catch (InputException e) {
                diagnostics.warn(String.valueOf(e.getMessage()));
            }
            // One run has one set of counters.
            break;
        }
        return names;
    }
}
