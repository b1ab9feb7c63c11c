package dev.wavesmith.asm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.syntax.Parsed;
import dev.wavesmith.asm.syntax.Reader;
import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Source;
import dev.wavesmith.isa.program.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file of assembly, with its macros expanded and its symbols resolved. */
public final class Assembly {
    private static final long LARGEST_FILE = 1L << 30;

    private final Parsed parsed;
    private @Nullable List<Kernel> kernels;

    private Assembly(Parsed parsed) {
        this.parsed = parsed;
    }

    /** The target is needed only if the file names none. */
    public static Assembly read(Path file, @Nullable Target target) {
        return read(file, ReadOptions.of(target));
    }

    public static Assembly read(Path file, ReadOptions options) {
        return new Assembly(Reader.read(source(file), options));
    }

    static Source source(Path file) {
        try {
            if (Files.size(file) > LARGEST_FILE) throw new InputException(file + ": assembly may be 1 GiB at most");
            return new Source(file.toString(), Files.readAllBytes(file), null);
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** The name stands for the file in messages. */
    public static Assembly parse(String name, String text, @Nullable Target target) {
        return parse(name, text.getBytes(UTF_8), ReadOptions.of(target));
    }

    public static Assembly parse(String name, byte[] utf8, ReadOptions options) {
        return new Assembly(Reader.read(new Source(name, utf8, null), options));
    }

    public Target target() {
        return parsed.target();
    }

    /** Whether the file names a target without {@code xnack-}, so that its code may run with page faults replayed. */
    public boolean allowsXnack() {
        for (Statement statement : parsed.statements()) {
            if (statement instanceof Instruction) break;
            if (statement instanceof Directive directive && directive.name().equals(".amdgcn_target")) {
                return !directive.toString().contains("xnack-");
            }
        }
        return false;
    }

    /** The YAML between {@code .amdgpu_metadata} and its end; empty if there is none. */
    public String metadata() {
        return parsed.metadata();
    }

    /** All of the file, in order. Only the instructions of {@link #kernels} know their wave size and banks. */
    public List<Statement> statements() {
        return Collections.unmodifiableList(parsed.statements());
    }

    /** The kernels and functions, in order. */
    public synchronized List<Kernel> kernels() {
        if (kernels == null) {
            List<Kernel> built = new ArrayList<>();
            for (Parsed.Part part : parsed.parts()) {
                built.add(new Kernel(part.header(), parsed.statements().subList(part.start(), part.end())));
            }
            kernels = List.copyOf(built);
        }
        return kernels;
    }

    /** The file's statements, with one of {@code replacements} in the place of each kernel. */
    public List<Statement> statementsWith(List<Kernel> replacements) {
        List<Statement> all = parsed.statements();
        int preamble = parsed.parts().isEmpty()
                ? all.size()
                : parsed.parts().getFirst().start();
        List<Statement> statements = new ArrayList<>(all.subList(0, preamble));
        for (Kernel kernel : replacements) statements.addAll(kernel.statements());
        return statements;
    }

    Parsed parsed() {
        return parsed;
    }
}
