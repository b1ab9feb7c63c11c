package dev.wavesmith.sqtt.token;

import dev.wavesmith.isa.Generation;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The five forms of thread trace. */
public enum Family {
    GFX9(Generation.GFX9, 4, Layouts.GFX9),
    GFX10(Generation.GFX10, 2, Layouts.GFX10),
    GFX11(Generation.GFX11, 3, Layouts.GFX10 + Layouts.GFX11),
    GFX12(Generation.GFX12, 4, Layouts.GFX10 + Layouts.GFX11 + Layouts.GFX12),
    MI400(Generation.GFX1250, 5, Layouts.GFX10 + Layouts.GFX11 + Layouts.GFX12 + Layouts.MI400);

    private static final List<Family> ALL = List.of(values());

    private final Generation generation;
    private final int version;
    private final String rows;

    @SuppressWarnings("ImmutableEnumChecker") // A cache: only the family in use pays for its tables.
    private volatile @Nullable TokenFormat format;

    Family(Generation generation, int version, String rows) {
        this.generation = generation;
        this.version = version;
        this.rows = rows;
    }

    public static Family of(Generation generation) {
        return ALL.stream()
                .filter(family -> family.generation == generation)
                .findFirst()
                .orElseThrow();
    }

    public Generation generation() {
        return generation;
    }

    public boolean atLeast(Family other) {
        return compareTo(other) >= 0;
    }

    /** The version number in a header of this family. */
    int version() {
        return version;
    }

    public TokenFormat format() {
        TokenFormat known = format;
        if (known == null) format = known = new TokenFormat(this, rows);
        return known;
    }

    @Override
    public String toString() {
        return this == MI400 ? name() : name().toLowerCase(Locale.ROOT);
    }
}
