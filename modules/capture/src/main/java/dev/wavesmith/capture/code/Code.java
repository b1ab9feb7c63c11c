package dev.wavesmith.capture.code;

import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.codeobject.llvm.Demangler;
import dev.wavesmith.isa.Target;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.sqtt.code.CodeImage;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One code object's instructions, functions and source lines. Equal content is one instance in a capture. */
public interface Code extends CodeImage {
    /** A kernel or device function, from {@code start} up to {@code end}. */
    record Function(String symbol, long start, long end) {
        public String name() {
            return Demangler.demangle(symbol);
        }
    }

    static Code of(Site site) {
        return (Code) site.image();
    }

    static Optional<Code> of(TracedKernel kernel) {
        return Optional.ofNullable((Code) kernel.image());
    }

    /** The id of a site's code object, in a process in which its kernel's own has {@code kernelId}, or 0 if none. */
    static long idOf(Site site, TracedKernel kernel, long kernelId) {
        return kernelId != 0 && site.image().equals(kernel.image()) ? kernelId : of(site).id();
    }

    /** The file that it came from. */
    String name();

    /** The id that it has in the first process that loaded it, or 0. */
    long id();

    /** The chip, if the capture names it. */
    Optional<Target> target();

    /** The ELF file, unless only a listing is at hand. */
    Optional<CodeObject> codeObject();

    Optional<Function> functionAt(long vaddr);

    /** The source of an instruction and the calls that it was inlined through, innermost first; empty if unknown. */
    List<SourceFrame> inlineStack(long vaddr);

    /** The names of its markers; empty if it has none. */
    Funcmap funcmap();

    /** The addresses at which a wave may start. */
    List<Long> entries();

    /** What could not be read of it so far. */
    default List<String> limitations() {
        return List.of();
    }

    default List<CodeLine> lines(Function function) {
        List<CodeLine> lines = new ArrayList<>();
        for (long at = function.start(); at < function.end(); ) {
            CodeLine line = lineAt(at);
            if (line != null) lines.add(line);
            at = line == null ? at + Integer.BYTES : line.next();
        }
        return lines;
    }
}
