package dev.wavesmith.codeobject.dwarf;

import dev.wavesmith.codeobject.elf.ElfFile;
import dev.wavesmith.codeobject.elf.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The debug information of a linked code object. It is thread-safe, and damage in it never throws. */
public final class DebugInfo {
    /** A definition refers to an abstract one, and that to a declaration; a longer chain is a loop. */
    private static final int MAX_REFERENCES = 8;

    private record Function(String name, String linkageName, int line) {}

    private record Contents(
            AddressMap<Scope> scopes, @Nullable LineTable lines) {}

    private static final Function NO_FUNCTION = new Function("", "", 0);

    private final Sections sections;
    private final NavigableMap<Long, Unit> unitsByOffset = new TreeMap<>();
    private final AddressMap<Unit> unitsByAddress = new AddressMap<>();
    private final Map<Unit, Contents> contents = new HashMap<>();
    private final Map<Long, Function> functions = new HashMap<>();
    /** Assembly with {@code .loc} directives has line tables and no units. */
    private final List<LineTable> looseTables = new ArrayList<>();

    private @Nullable String problem;

    public DebugInfo(ElfFile elf, List<Section> code) {
        this.sections = new Sections(elf, code);
        try {
            indexUnits();
            if (unitsByOffset.isEmpty()) readLooseTables();
        } catch (CorruptDwarf e) {
            note(e);
        }
    }

    /** The first damage met so far. */
    public synchronized Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /**
     * The frames at {@code address}, innermost first.
     *
     * @param symbol the name of the function that holds the address, or "". It stands as the last frame's linkage name,
     *     which debug information of lines only leaves out.
     */
    public synchronized List<SourceFrame> inlineStack(long address, String symbol) {
        Unit unit = unitsByAddress.get(address);
        if (unit != null) {
            Contents read = contentsOf(unit);
            return frames(read.scopes.get(address), read.lines, address, symbol);
        }
        for (LineTable table : looseTables) {
            if (table.placeAt(address) != null) return frames(null, table, address, symbol);
        }
        return List.of();
    }

    private List<SourceFrame> frames(
            @Nullable Scope innermost, @Nullable LineTable lines, long address, String symbol) {
        Place place = lines == null ? null : lines.placeAt(address);
        if (place == null && innermost == null) return List.of();
        if (place == null) place = Place.NOWHERE;
        List<SourceFrame> frames = new ArrayList<>();
        for (Scope scope = innermost; ; scope = scope.caller()) {
            Function function = scope == null ? NO_FUNCTION : functionAt(scope.offset());
            if (scope == null || scope.caller() == null) {
                frames.add(frame(named(function, symbol), lines, place));
                return frames;
            }
            frames.add(frame(function, lines, place));
            place = scope.call();
        }
    }

    private static Function named(Function function, String symbol) {
        if (symbol.isEmpty()) return function;
        return new Function(function.name.isEmpty() ? symbol : function.name, symbol, function.line);
    }

    private static SourceFrame frame(Function function, @Nullable LineTable lines, Place place) {
        return new SourceFrame(
                function.name,
                function.linkageName.isEmpty() ? function.name : function.linkageName,
                function.line,
                lines == null ? "" : lines.path(place.file()),
                place.line(),
                place.column(),
                place.discriminator());
    }

    private void indexUnits() {
        int size = sections.get(Sections.INFO).limit();
        for (int start = 0;
                start < size;
                start = sections.at(Sections.INFO, start).extent().end()) {
            try {
                Unit unit = new Unit(sections, start);
                unitsByOffset.put((long) start, unit);
                for (Unit.Range range : unit.ranges(unit.root())) unitsByAddress.put(range.start(), range.end(), unit);
            } catch (CorruptDwarf e) {
                note(e);
            }
        }
    }

    private void readLooseTables() {
        int size = sections.get(Sections.LINE).limit();
        for (int start = 0; start < size; start = looseTables.getLast().end()) {
            looseTables.add(new LineTable(sections, start, ""));
        }
    }

    private Contents contentsOf(Unit unit) {
        Contents read = contents.get(unit);
        if (read == null) {
            read = new Contents(scopesOf(unit), linesOf(unit));
            contents.put(unit, read);
        }
        return read;
    }

    private AddressMap<Scope> scopesOf(Unit unit) {
        try {
            return Scope.readAll(unit);
        } catch (CorruptDwarf e) {
            note(e);
            return new AddressMap<>();
        }
    }

    private @Nullable LineTable linesOf(Unit unit) {
        Entry.Value offset = unit.root().get(Attribute.STMT_LIST);
        if (offset == null) return null;
        try {
            return new LineTable(sections, offset.stored(), unit.string(unit.root(), Attribute.COMP_DIR));
        } catch (CorruptDwarf e) {
            note(e);
            return null;
        }
    }

    private Function functionAt(long offset) {
        try {
            return functionAt(offset, 0);
        } catch (CorruptDwarf e) {
            note(e);
            return NO_FUNCTION;
        }
    }

    /** What an entry says of its function, completed from the entries that it refers to. */
    private Function functionAt(long offset, int depth) {
        Function known = functions.get(offset);
        if (known != null) return known;
        Map.Entry<Long, Unit> holder = unitsByOffset.floorEntry(offset);
        if (holder == null || depth > MAX_REFERENCES) throw new CorruptDwarf("a reference leads to no function");
        Unit unit = holder.getValue();
        Entry entry = unit.entryAt(offset);
        long origin = unit.reference(entry, Attribute.ABSTRACT_ORIGIN);
        if (origin < 0) origin = unit.reference(entry, Attribute.SPECIFICATION);
        Function inherited = origin < 0 ? NO_FUNCTION : functionAt(origin, depth + 1);

        String name = unit.string(entry, Attribute.NAME);
        String linkageName = unit.string(entry, Attribute.LINKAGE_NAME);
        if (linkageName.isEmpty()) linkageName = unit.string(entry, Attribute.MIPS_LINKAGE_NAME);
        Function function = new Function(
                name.isEmpty() ? inherited.name : name,
                linkageName.isEmpty() ? inherited.linkageName : linkageName,
                entry.get(Attribute.DECL_LINE) == null ? inherited.line : (int) entry.number(Attribute.DECL_LINE));
        functions.put(offset, function);
        return function;
    }

    private void note(CorruptDwarf damage) {
        if (problem == null) problem = damage.getMessage();
    }
}
