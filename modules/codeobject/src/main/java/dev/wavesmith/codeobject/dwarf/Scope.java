package dev.wavesmith.codeobject.dwarf;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function, or one inlined call of a function.
 *
 * @param offset where its entry stands in {@code .debug_info}
 * @param caller the scope that it was inlined into
 * @param call where in the caller that was
 */
record Scope(long offset, @Nullable Scope caller, Place call) {
    /** Walks a unit's tree of entries, and maps each address to the innermost scope that covers it. */
    static AddressMap<Scope> readAll(Unit unit) {
        AddressMap<Scope> scopes = new AddressMap<>();
        // For each entry whose children are being read, the scope that is current again after them.
        List<@Nullable Scope> enclosing = new ArrayList<>();
        Scope current = null;
        Cursor in = unit.entries();
        while (in.position() < unit.end()) {
            int offset = in.position();
            Abbreviation abbreviation = unit.abbreviation(in);
            if (abbreviation == null) {
                if (!enclosing.isEmpty()) current = enclosing.removeLast();
                continue;
            }
            if (abbreviation.hasChildren()) enclosing.add(current);
            if (!abbreviation.isFunction()) {
                Entry.skip(in, abbreviation, unit.layout());
                continue;
            }
            Entry entry = new Entry(in, abbreviation, unit.layout());
            Scope scope = of(offset, entry, abbreviation.tag() == Abbreviation.INLINED_SUBROUTINE ? current : null);
            for (Unit.Range range : unit.ranges(entry)) scopes.put(range.start(), range.end(), scope);
            if (abbreviation.hasChildren()) current = scope;
        }
        return scopes;
    }

    private static Scope of(long offset, Entry entry, @Nullable Scope caller) {
        Place call = new Place(
                (int) entry.number(Attribute.CALL_FILE),
                (int) entry.number(Attribute.CALL_LINE),
                (int) entry.number(Attribute.CALL_COLUMN),
                (int) entry.number(Attribute.GNU_DISCRIMINATOR));
        return new Scope(offset, caller, call);
    }
}
