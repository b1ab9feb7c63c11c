package dev.wavesmith.codeobject;

import dev.wavesmith.codeobject.elf.ElfFile;
import dev.wavesmith.codeobject.elf.Section;
import dev.wavesmith.codeobject.elf.SymbolTable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;

/** A code object's functions by address, one for each address. A name is read only when its function is asked for. */
final class Functions extends AbstractList<FunctionSymbol> implements RandomAccess {
    private static final int NONE = -1;

    private final SymbolTable symbols;
    private final long[] addresses;
    /** The symbol that names each address. */
    private final int[] chosen;

    Functions(ElfFile elf) {
        this.symbols = elf.symbols();
        int[] candidates = new int[symbols.count()];
        int count = 0;
        for (int symbol = 0; symbol < candidates.length; symbol++) {
            if (isFunction(symbol)) candidates[count++] = symbol;
        }
        this.addresses = distinctAddresses(candidates, count);
        this.chosen = new int[addresses.length];
        Arrays.fill(chosen, NONE);
        for (int i = 0; i < count; i++) {
            int index = Arrays.binarySearch(addresses, symbols.address(candidates[i]));
            if (chosen[index] == NONE || rank(candidates[i]) > rank(chosen[index])) chosen[index] = candidates[i];
        }
    }

    @Override
    public int size() {
        return addresses.length;
    }

    @Override
    public FunctionSymbol get(int index) {
        return new FunctionSymbol(symbols.name(chosen[index]), addresses[index], sizeOf(index));
    }

    Optional<FunctionSymbol> at(long address) {
        int index = indexAt(address);
        return index == NONE ? Optional.empty() : Optional.of(get(index));
    }

    /** Where the function that holds {@code address} starts, or -1. */
    long startOf(long address) {
        int index = indexAt(address);
        return index == NONE ? NONE : addresses[index];
    }

    private int indexAt(long address) {
        int found = Arrays.binarySearch(addresses, address);
        int index = found >= 0 ? found : -found - 2;
        return index >= 0 && address - addresses[index] < sizeOf(index) ? index : NONE;
    }

    private long sizeOf(int index) {
        int symbol = chosen[index];
        long room = Objects.requireNonNull(symbols.section(symbol)).end() - addresses[index];
        if (symbols.size(symbol) > 0) return Math.min(symbols.size(symbol), room);
        return index + 1 < addresses.length ? Math.min(addresses[index + 1] - addresses[index], room) : room;
    }

    /** Assembly often leaves out {@code .type}, so an exported label in the code counts too. */
    private boolean isFunction(int symbol) {
        if (!symbols.isFunction(symbol) && (symbols.isLocal(symbol) || symbols.isObject(symbol))) return false;
        Section section = symbols.section(symbol);
        return section != null && section.isCode() && section.contains(symbols.address(symbol));
    }

    private int rank(int symbol) {
        return (symbols.isFunction(symbol) ? 2 : 0) + (symbols.isLocal(symbol) ? 0 : 1);
    }

    private long[] distinctAddresses(int[] candidates, int count) {
        long[] sorted = new long[count];
        for (int i = 0; i < count; i++) sorted[i] = symbols.address(candidates[i]);
        Arrays.sort(sorted);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (distinct == 0 || sorted[i] != sorted[distinct - 1]) sorted[distinct++] = sorted[i];
        }
        return Arrays.copyOf(sorted, distinct);
    }
}
