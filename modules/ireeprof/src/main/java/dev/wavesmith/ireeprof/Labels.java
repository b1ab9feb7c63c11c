package dev.wavesmith.ireeprof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The names of an enumeration's codes. */
public final class Labels {
    public static final Labels STATUS = new Labels(
            "OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS PERMISSION_DENIED"
                    + " RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE"
                    + " DATA_LOSS UNAUTHENTICATED DEFERRED INCOMPATIBLE",
            "UNKNOWN_STATUS");

    private final Name[] names;
    private final Name unknown;
    private final Map<Long, Name> sparse = new HashMap<>();

    /** The words of {@code names} stand for the codes from 0 on. */
    Labels(String names, String unknown) {
        String[] words = names.split(" ", -1);
        this.names = new Name[words.length];
        for (int i = 0; i < words.length; i++) this.names[i] = Name.of(words[i]);
        this.unknown = Name.of(unknown);
    }

    Labels(String names) {
        this(names, "unknown");
    }

    /** The labels of an enum whose constants stand in the order of their codes. */
    public static Labels of(Enum<?>[] constants) {
        List<String> names = new ArrayList<>();
        for (Enum<?> constant : constants) names.add(constant.name().toLowerCase(Locale.ROOT));
        return new Labels(String.join(" ", names));
    }

    Labels with(long code, String name) {
        sparse.put(code, Name.of(name));
        return this;
    }

    public Name name(long code) {
        return code >= 0 && code < names.length ? names[(int) code] : sparse.getOrDefault(code, unknown);
    }
}
