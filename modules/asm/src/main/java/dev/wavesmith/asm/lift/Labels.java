package dev.wavesmith.asm.lift;

import dev.wavesmith.codeobject.elf.Section;
import dev.wavesmith.codeobject.elf.SymbolTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The names of addresses: the file's own symbols, and labels made for whatever else is referred to. */
final class Labels {
    /**
     * A name and the directives that declare it.
     *
     * @param dataSize of a variable, and 0 for anything else
     * @param local whether the assembler may work out distances to it
     */
    record Label(String name, List<String> declarations, long dataSize, boolean local) {}

    private final NavigableMap<Long, List<Label>> byAddress = new TreeMap<>();
    private final Set<String> taken = new HashSet<>();

    /** Takes the symbols of {@code sections}. Exported ones come first, as they must keep their names. */
    Labels(SymbolTable symbols, Set<Section> sections) {
        List<Integer> wanted = new ArrayList<>();
        for (int symbol = 0; symbol < symbols.count(); symbol++) {
            Section section = symbols.section(symbol);
            if (section != null && sections.contains(section) && section.contains(symbols.address(symbol))) {
                wanted.add(symbol);
            }
        }
        wanted.sort(Comparator.comparing(symbols::isLocal));
        for (int symbol : wanted) addSymbol(symbols, symbol);
    }

    /** Writes a name so that the assembler takes it as one. */
    static String quoted(String name) {
        boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
        for (int i = 0; plain && i < name.length(); i++) {
            char c = name.charAt(i);
            plain = c < 0x80 && (Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$');
        }
        return plain ? name : '"' + name.replaceAll("[\\p{Cc}\"\\\\]", "_") + '"';
    }

    /** Writes {@code +4} or {@code -4}, or nothing for 0. */
    static String plus(long addend) {
        return addend == 0 ? "" : addend > 0 ? "+" + addend : Long.toString(addend);
    }

    List<Label> at(long address) {
        return byAddress.getOrDefault(address, List.of());
    }

    /** The first address after {@code address} that has a label, or {@code limit}. */
    long next(long address, long limit) {
        Long next = byAddress.higherKey(address);
        return next == null ? limit : Math.min(next, limit);
    }

    /** The name of the first symbol at an address. */
    Optional<String> symbol(long address) {
        return at(address).stream().map(Label::name).findFirst();
    }

    /** A label that the assembler may resolve by itself, made if there is none. */
    String local(long address) {
        for (Label label : at(address)) {
            if (label.local) return label.name;
        }
        String name = unique(".L_" + Long.toHexString(address), address);
        add(address, new Label(name, List.of(), 0, true));
        return name;
    }

    /** An address as a distance from the label before it, with a specifier such as {@code @rel32@lo} between. */
    String near(long address, String specifier) {
        Map.Entry<Long, List<Label>> before = byAddress.floorEntry(address);
        if (before == null) return local(address) + specifier;
        return before.getValue().getFirst().name + specifier + plus(address - before.getKey());
    }

    /** Names code that no symbol does. */
    void addFunction(long address) {
        String name = unique("kernel", address);
        add(address, new Label(name, List.of(".globl " + name, ".type " + name + ",@function"), 0, false));
    }

    private void addSymbol(SymbolTable symbols, int symbol) {
        if (symbols.name(symbol).isEmpty()) return;
        long address = symbols.address(symbol);
        String name = unique(symbols.name(symbol), address);
        List<String> declarations = new ArrayList<>();
        if (!symbols.isLocal(symbol)) declarations.add((symbols.isWeak(symbol) ? ".weak " : ".globl ") + name);
        if (symbols.visibility(symbol) != SymbolTable.Visibility.DEFAULT) {
            declarations.add("." + symbols.visibility(symbol).name().toLowerCase(Locale.ROOT) + " " + name);
        }
        if (symbols.isFunction(symbol)) declarations.add(".type " + name + ",@function");
        long dataSize = symbols.isObject(symbol) ? symbols.size(symbol) : 0;
        if (symbols.isObject(symbol)) {
            declarations.add(".type " + name + ",@object");
            declarations.add(".size " + name + ", " + dataSize);
        }
        add(address, new Label(name, declarations, dataSize, declarations.isEmpty()));
    }

    /** Static symbols of different source files may share a name. */
    private String unique(String wanted, long address) {
        String name = wanted;
        while (!taken.add(quoted(name))) name += "." + Long.toHexString(address);
        return quoted(name);
    }

    private void add(long address, Label label) {
        byAddress.computeIfAbsent(address, _ -> new ArrayList<>()).add(label);
    }
}
