package dev.wavesmith.capture.code;

import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.isa.Target;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All the code of a capture. Ids repeat across processes, so it tells code objects apart by their content. */
public final class CodeLibrary {

    // By content and family.
    private final Map<List<?>, Code> codes = new HashMap<>();
    // By code and entry point.
    private final Map<List<?>, TracedKernel> kernels = new HashMap<>();

    /** The one instance for an ELF file. {@code named} is the target in its file name, if there is one. */
    public synchronized Code elf(CodeObject object, long id, Optional<Target> named, Family family) {
        return codes.computeIfAbsent(
                List.of(object.contentId(), family),
                _ -> new ElfCode(object, id, named.orElse(typicalTarget(family)), named.isPresent()));
    }

    /** The one instance for a listing. */
    public synchronized Code listing(String name, long id, List<Listing.Row> rows, Funcmap funcmap, Family family) {
        return codes.computeIfAbsent(
                List.of(rows, funcmap, family), _ -> new Listing(name, id, family.generation(), rows, funcmap));
    }

    /** The one instance for the kernel whose waves start at {@code vaddr}. */
    public synchronized TracedKernel kernel(Code code, long vaddr, Family family) {
        return kernels.computeIfAbsent(List.of(code, vaddr), _ -> {
            String name = code.functionAt(vaddr)
                    .map(Code.Function::name)
                    .orElse("kernel at " + new Address(code.id(), vaddr));
            return new TracedKernel(code, vaddr, name, family);
        });
    }

    /** The chip that stands for a family whose code does not name one. */
    public static Target typicalTarget(Family family) {
        return switch (family) {
            case GFX9 -> Target.GFX950;
            case GFX10 -> Target.GFX1030;
            case GFX11 -> Target.GFX1100;
            case GFX12 -> Target.GFX1201;
            case MI400 -> Target.GFX1250;
        };
    }
}
