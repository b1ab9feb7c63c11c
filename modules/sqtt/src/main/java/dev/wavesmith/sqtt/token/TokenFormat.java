package dev.wavesmith.sqtt.token;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Objects;

/** One family's tokens, looked up by type or by their first byte. */
public final class TokenFormat {
    private static final Layout UNKNOWN = new Layout("UNKNOWN 0 8");

    private final Family family;
    private final EnumMap<TokenType, Layout> byType = new EnumMap<>(TokenType.class);
    private final Layout[] byFirstByte = new Layout[256];

    TokenFormat(Family family, String rows) {
        this.family = family;
        for (String row : rows.split("\n", -1)) {
            if (row.endsWith("-")) {
                byType.remove(TokenType.valueOf(row.substring(0, row.indexOf(' '))));
            } else if (!row.isEmpty()) {
                Layout layout = new Layout(row);
                byType.put(layout.type(), layout);
            }
        }
        Arrays.fill(byFirstByte, UNKNOWN);
        List<Layout> shortestFirst = new ArrayList<>(byType.values());
        shortestFirst.sort((one, other) -> one.prefixLength() - other.prefixLength());
        for (Layout layout : shortestFirst) {
            for (int first = layout.prefix(); first < 256; first += 1 << layout.prefixLength()) {
                byFirstByte[first] = layout;
            }
        }
        if (family == Family.GFX9) byType.put(TokenType.HEADER, new Layout(Layouts.GFX9_HEADER));
    }

    public Family family() {
        return family;
    }

    public Collection<Layout> layouts() {
        return List.copyOf(byType.values());
    }

    /** The layout of a type. One that the family lacks has no fields. */
    public Layout layout(TokenType type) {
        return Objects.requireNonNullElse(byType.get(type), UNKNOWN);
    }

    public Bits bits(TokenType type, Field field) {
        return layout(type).bits(field);
    }

    /** The cycles in one unit of a delta. A gfx9 wave can issue every fourth cycle. */
    public int tick() {
        return family == Family.GFX9 ? 4 : 1;
    }

    Layout layoutAt(long word) {
        return byFirstByte[(int) word & 0xFF];
    }

    /** The cycles from the token before to this one, leaving aside a timestamp's value. */
    int delta(Layout layout, long word) {
        if (layout.has(Field.RECENT))
            return RecentWaves.delta(layout.bits(Field.RECENT).of(word));
        return tick() * layout.bits(Field.DELTA).of(word) + layout.baseDelta();
    }

    /** Whether the token goes on for as long as the following bytes have their lowest bit set. */
    boolean isExtensible(Layout layout) {
        return layout.type() == TokenType.WAVE_START_EXT && family.atLeast(Family.GFX12);
    }

    /** Where the token that starts at bit {@code start} ends. */
    long end(Layout layout, BitWindow bits, long start) {
        long end = start + layout.length();
        if (isExtensible(layout)) {
            while ((bits.at(end) & 1) != 0) end += Byte.SIZE;
        }
        return end;
    }
}
