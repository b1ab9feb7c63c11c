package dev.wavesmith.capture.source;

import dev.wavesmith.capture.Trace;
import dev.wavesmith.isa.Target;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What rocprofv3's names say about its files. {@code process} is the prefix that one run's files share. */
public final class FileNames {
    /** What a renamed trace has where its name gives no number. */
    static final int NONE = -1;

    record TraceName(String process, long agent, int engine, long dispatch) {}

    record CodeName(String process, Optional<Target> target, long id) {}

    record FolderName(long agent, long dispatch) {}

    private static final Pattern TRACE =
            Pattern.compile("(.*?)(?:(\\d{1,18})_)?shader_engine_(\\d{1,9})_(\\d{1,18})\\b.*");
    private static final Pattern ENGINE = Pattern.compile("(?:.*[^a-z])?(?:se|engine)_?(\\d{1,9})\\b.*");
    private static final Pattern CODE = Pattern.compile("(.*?)(?:(gfx[^_]*)_)?code_object_id_(\\d{1,18})\\b.*");
    private static final Pattern FOLDER = Pattern.compile(".*?(?:agent_(\\d{1,18})_)?dispatch_(\\d{1,18}).*");

    private FileNames() {}

    /** The number of the GPU that a trace's file or decoded folder is named for, or 0. */
    public static long agent(Trace trace) {
        return trace.raw().isPresent() ? trace(Path.of(trace.name())).agent : decodedFolder(trace.name()).agent;
    }

    static String lowerCase(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    static TraceName trace(Path file) {
        Matcher name = TRACE.matcher(lowerCase(file));
        if (name.matches()) {
            return new TraceName(
                    name.group(1), number(name.group(2)), (int) number(name.group(3)), number(name.group(4)));
        }
        Matcher engine = ENGINE.matcher(lowerCase(file));
        return new TraceName("", 0, engine.matches() ? (int) number(engine.group(1)) : NONE, 0);
    }

    static Optional<CodeName> code(Path file) {
        Matcher name = CODE.matcher(lowerCase(file));
        if (!name.matches()) return Optional.empty();
        Optional<Target> target = name.group(2) == null ? Optional.empty() : Target.find(name.group(2));
        return Optional.of(new CodeName(name.group(1), target, number(name.group(3))));
    }

    static FolderName decodedFolder(String name) {
        Matcher folder = FOLDER.matcher(name.toLowerCase(Locale.ROOT));
        return folder.matches()
                ? new FolderName(number(folder.group(1)), number(folder.group(2)))
                : new FolderName(0, 0);
    }

    private static long number(@Nullable String digits) {
        return digits == null ? 0 : Long.parseLong(digits);
    }
}
