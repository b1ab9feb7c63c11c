package dev.wavesmith.asm.lift;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.MappedFile;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.EmbeddedCode;
import dev.wavesmith.codeobject.KernelSymbol;
import dev.wavesmith.codeobject.llvm.Demangler;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Opens what a user gives as a kernel: assembly, a code object, an offload bundle, a HIP program or a library. The
 * contents decide, not the name. {@code libkernels.so#3} names the third code object in a file.
 */
public final class KernelFiles {
    /** Every binary format here has a zero among its first bytes, and only UTF-16 text has one. */
    private static final int SNIFFED_BYTES = 256;

    private static final List<String> MAGICS = List.of("\177ELF", "__CLANG_OFFLOAD_BUNDLE__", "CCOB", "!<arch>");
    private static final List<String> ASSEMBLY_SUFFIXES = List.of(".s", ".asm", ".amdgcn", ".isa");

    /** The files in a folder that are taken for kernels; the last is how rocprofv3 saves them. */
    private static final List<Glob> KERNEL_NAMES = Stream.of(
                    "*.s", "*.asm", "*.amdgcn", "*.co", "*.hsaco", "*code_object*.out")
            .map(Glob::new)
            .toList();

    private KernelFiles() {}

    /** Replaces each folder with the assembly and the code objects anywhere under it, in order of their paths. */
    public static List<Path> inFolders(List<Path> paths) {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            List<Path> found = Files.isDirectory(path) ? kernelsUnder(path) : List.of(path);
            if (found.isEmpty()) throw new InputException(path + " holds no assembly and no code object");
            files.addAll(found);
        }
        return files;
    }

    private static List<Path> kernelsUnder(Path folder) {
        // The dot makes a link to a folder count as the folder; links further down are not followed.
        try (Stream<Path> all = Files.walk(folder.resolve("."))) {
            return all.filter(KernelFiles::hasKernelName)
                    .filter(Files::isRegularFile)
                    .map(file -> folder.resolve(folder.resolve(".").relativize(file)))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    private static boolean hasKernelName(Path file) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        return KERNEL_NAMES.stream().anyMatch(pattern -> pattern.matches(name));
    }

    /**
     * The assembly of a text file, or the lifted assembly of each code object in a binary one.
     *
     * @param options its target also chooses among the code objects of a file that has several
     * @param kernels leaves the other kernels of code objects unlifted; see also {@link #matching}
     */
    public static List<Assembly> open(Path file, ReadOptions options, Glob kernels) {
        List<Assembly> all = new ArrayList<>();
        forEach(file, options, kernels, all::add);
        return all;
    }

    /** As {@link #open}, one at a time, so that a large library need not fit in memory. */
    public static void forEach(Path file, ReadOptions options, Glob kernels, Consumer<Assembly> visitor) {
        if (!isBinary(file)) {
            visitor.accept(Assembly.read(file, options));
            return;
        }
        forEachCodeObject(file, options, kernels, code -> visitor.accept(read(code, kernels)));
    }

    /** As {@link #open}, for a command that prints one file's worth of assembly again, which must then assemble. */
    public static Assembly openOne(Path file, ReadOptions options, Glob kernels) {
        if (!isBinary(file)) return Assembly.read(file, options);
        return read(onlyCodeObject(file, options, kernels), Fidelity.BYTES, kernels);
    }

    /** Lifts the wanted kernels of a code object and reads them. Line numbers are those of the lifted text. */
    public static Assembly read(CodeObject code, Glob kernels) {
        return read(code, Fidelity.MEANING, kernels);
    }

    private static Assembly read(CodeObject code, Fidelity fidelity, Glob kernels) {
        TextBuffer text = new TextBuffer();
        lift(code, fidelity, kernels, text);
        return Assembly.parse(code.name(), text.toByteArray(), ReadOptions.of(code.target()));
    }

    /** The one code object that is meant. If there are several, the error lists them. */
    public static CodeObject onlyCodeObject(Path file, ReadOptions options, Glob kernels) {
        List<CodeObject> first = new ArrayList<>();
        Set<String> targets = new LinkedHashSet<>();
        int[] count = {0};
        forEachCodeObject(file, options, kernels, code -> {
            if (count[0]++ == 0) first.add(code);
            targets.add(code.target().toString());
        });
        if (count[0] == 1) return first.getFirst();
        throw new InputException(file + " holds " + count[0] + " code objects, for " + String.join(", ", targets)
                + "; choose one with --arch or --kernel, or by its number, as in "
                + first.getFirst().name());
    }

    /** The code objects of a binary file that are for the wanted target and have a wanted kernel. There is at least one. */
    public static void forEachCodeObject(Path file, ReadOptions options, Glob kernels, Consumer<CodeObject> visitor) {
        Path container = container(file);
        Target target = options.target();
        Set<String> present = new LinkedHashSet<>();
        int[] visited = {0};
        EmbeddedCode.forEach(container.toString(), MappedFile.map(container), options.diagnostics(), found -> {
            if (!container.equals(file) && !found.name().equals(file.toString())) return;
            CodeObject code = target == null ? found : found.assuming(target);
            if (!code.hasTarget() && !found.name().equals(file.toString())) {
                options.diagnostics().warn(found.name() + " is for an unknown target; it is left out");
                return;
            }
            present.add(code.target().toString());
            if (target != null && code.target() != target) return;
            if (!kernels.equals(Glob.ALL) && code.kernels().stream().noneMatch(named(kernels))) return;
            visited[0]++;
            visitor.accept(code);
        });
        if (visited[0] > 0) return;
        if (present.isEmpty()) {
            throw new InputException(
                    file + (container.equals(file) ? " holds no AMDGPU code object" : ": no such code object"));
        }
        if (target == null || present.contains(target.toString())) throw noKernel(file, kernels);
        throw new InputException(file + " has no code for " + target + ", only for " + String.join(", ", present));
    }

    /** Lifts the wanted kernels. Without a disassembler the text would be of no use, so that is an error. */
    public static void lift(CodeObject code, Fidelity fidelity, Glob kernels, TextBuffer text) {
        code.disassemblyLimitation().ifPresent(reason -> {
            throw new InputException(code.name() + ": " + reason);
        });
        Lifter.lift(code, fidelity, named(kernels), text);
    }

    /** The kernels and functions of some assembly whose name matches, mangled or not. */
    public static List<Kernel> matching(Assembly assembly, Glob kernels) {
        return assembly.kernels().stream()
                .filter(kernel -> matches(kernels, kernel.name()))
                .toList();
    }

    /** The wanted kernels and functions of all of a file. There is at least one. */
    public static List<Kernel> kernels(Path file, ReadOptions options, Glob kernels) {
        List<Kernel> all = new ArrayList<>();
        forEach(file, options, kernels, assembly -> all.addAll(matching(assembly, kernels)));
        if (all.isEmpty()) throw noKernel(file, kernels);
        return all;
    }

    /** False for assembly. */
    public static boolean isBinary(Path file) {
        String start = start(file);
        return start.indexOf(0) >= 0 && !start.startsWith("\377\376") && !start.startsWith("\376\377");
    }

    /** Tells a kernel from a capture: by a binary's first bytes, and by the name or the first lines of assembly. */
    public static boolean looksLikeKernel(Path file) {
        if (!Files.isRegularFile(container(file))) return false;
        String start = start(file);
        String name = file.toString().toLowerCase(Locale.ROOT);
        return MAGICS.stream().anyMatch(start::startsWith)
                || ASSEMBLY_SUFFIXES.stream().anyMatch(name::endsWith)
                || start.contains(".amdgcn_target");
    }

    private static String start(Path file) {
        Path container = container(file);
        try (InputStream in = Files.newInputStream(container)) {
            return new String(in.readNBytes(SNIFFED_BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw InputException.of(container, e);
        }
    }

    static InputException noKernel(Path file, Glob kernels) {
        return new InputException(file + " has no kernel"
                + (kernels.equals(Glob.ALL) ? "" : " that matches '" + kernels.pattern() + "'"));
    }

    static Predicate<KernelSymbol> named(Glob kernels) {
        return kernel -> matches(kernels, kernel.name());
    }

    public static boolean matches(Glob kernels, String name) {
        return kernels.matches(name) || kernels.matches(Demangler.demangle(name));
    }

    /** The file itself, without the number of a code object in it. */
    public static Path container(Path file) {
        int mark = file.toString().lastIndexOf('#');
        if (mark <= 0 || Files.exists(file)) return file;
        Path container = Path.of(file.toString().substring(0, mark));
        return Files.isRegularFile(container) ? container : file;
    }
}
