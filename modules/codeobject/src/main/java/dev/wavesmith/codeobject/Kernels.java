package dev.wavesmith.codeobject;

import dev.wavesmith.codeobject.elf.ElfFile;
import dev.wavesmith.codeobject.elf.Relocation;
import dev.wavesmith.codeobject.elf.Section;
import dev.wavesmith.codeobject.elf.SymbolTable;
import dev.wavesmith.isa.Target;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the kernel descriptors, and the function that each one starts. */
final class Kernels {
    static final String DESCRIPTOR_SUFFIX = ".kd";

    private Kernels() {}

    /** The kernels by the address of their code. */
    static NavigableMap<Long, KernelSymbol> read(ElfFile elf, Target target, Functions functions) {
        NavigableMap<Long, KernelSymbol> kernels = new TreeMap<>();
        SymbolTable symbols = elf.symbols();
        Map<Long, Long> pending = pendingOffsets(elf);
        for (int symbol = 0; symbol < symbols.count(); symbol++) {
            Section section = symbols.section(symbol);
            if (section == null || !section.hasBytes() || symbols.isFunction(symbol)) continue;
            long address = symbols.address(symbol);
            String name = symbols.name(symbol);
            if (!name.endsWith(DESCRIPTOR_SUFFIX) || !section.isLoaded()) continue;
            if (!section.contains(address) || section.end() - address < KernelDescriptor.SIZE) {
                throw elf.error("the kernel descriptor " + name + " lies outside its section");
            }
            ByteBuffer bytes =
                    ElfFile.buffer(elf.contents(section).asSlice(address - section.address(), KernelDescriptor.SIZE));
            long offset = pending.getOrDefault(
                    address + KernelDescriptor.ENTRY_OFFSET, bytes.getLong(KernelDescriptor.ENTRY_OFFSET));
            Optional<FunctionSymbol> function = functions.at(address + offset);
            if (function.isEmpty()) continue;
            String kernel = name.substring(0, name.length() - DESCRIPTOR_SUFFIX.length());
            kernels.putIfAbsent(
                    function.get().address(),
                    new KernelSymbol(kernel, function.get(), new KernelDescriptor(target, address, bytes)));
        }
        return kernels;
    }

    /** What the linker would write at each place of a relocatable file, taken as a relative address. */
    private static Map<Long, Long> pendingOffsets(ElfFile elf) {
        Map<Long, Long> offsets = new HashMap<>();
        for (Relocation relocation : elf.isRelocatable() ? elf.relocations() : List.<Relocation>of()) {
            long value = relocation.symbolAddress().orElse(0) + relocation.addend();
            offsets.put(relocation.address(), value - relocation.address());
        }
        return offsets;
    }
}
