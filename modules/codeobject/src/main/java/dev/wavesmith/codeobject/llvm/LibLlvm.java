package dev.wavesmith.codeobject.llvm;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A loaded libLLVM with the AMDGPU back end. It is the one that {@code WAVESMITH_LLVM} names, if that is set. Otherwise
 * it is the one that the build unpacked, or an installed one where that is too old or does not load.
 */
public final class LibLlvm {
    private static final String VARIABLE = "WAVESMITH_LLVM";
    private static final int BUNDLED_VERSION = 20;
    private static final int GFX1250_VERSION = 22;
    private static final int NEWEST_VERSION_SOUGHT = 32;
    private static final List<String> INITIALIZERS = List.of(
            "LLVMInitializeAMDGPUTargetInfo", "LLVMInitializeAMDGPUTargetMC", "LLVMInitializeAMDGPUDisassembler");

    /** Each library that has been tried, by its path or name. */
    private static final Map<String, Optional<LibLlvm>> TRIED = new HashMap<>();

    /** A function of the library. Its arguments and result are pointers or integers, and there are at most seven. */
    public record Function(MemorySegment address) {
        public long call(long... arguments) {
            return Downcall.call(address, arguments);
        }
    }

    private final SymbolLookup symbols;
    private final int version;

    private LibLlvm(SymbolLookup symbols) {
        this.symbols = symbols;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment major = arena.allocate(Integer.BYTES, Integer.BYTES);
            call("LLVMGetVersion", major.address());
            this.version = major.toArray(ValueLayout.JAVA_INT)[0];
        }
        for (String initializer : INITIALIZERS) call(initializer);
    }

    /** Starts loading on a background thread, so that it overlaps the caller's own start-up. */
    public static void preload() {
        Thread loader = new Thread("libLLVM loader") {
            @Override
            public void run() {
                any();
            }
        };
        loader.setDaemon(true);
        loader.start();
    }

    /** A library for work that does not depend on the target. */
    public static Optional<LibLlvm> any() {
        return atLeast(BUNDLED_VERSION);
    }

    /** A library that knows {@code target}. LLVM ends the process if it is asked for a target that it does not know. */
    public static Optional<LibLlvm> forTarget(Target target) {
        return atLeast(versionFor(target));
    }

    /** As {@link #forTarget}, but an installed library of the newest known version comes before the bundled one. */
    public static Optional<LibLlvm> newest(Target target) {
        return atLeast(GFX1250_VERSION).or(() -> forTarget(target));
    }

    /** Why {@link #forTarget} found no library, and how to mend that. */
    public static String whyMissing(Target target) {
        String wanted = "libLLVM " + versionFor(target) + " or newer with the AMDGPU back end";
        String named = named();
        if (!named.isEmpty()) return VARIABLE + " names " + named + ", which does not load as " + wanted;
        String bundled = versionFor(target) > BUNDLED_VERSION
                ? "the bundled one is version " + BUNDLED_VERSION
                : "the bundled one is missing or does not load (it needs glibc 2.34)";
        return target + " code needs " + wanted + ", and " + bundled + "; install one, or name it with " + VARIABLE;
    }

    public Optional<Function> find(String name) {
        Optional<MemorySegment> address = symbols.find(name);
        return address.isPresent() ? Optional.of(new Function(address.get())) : Optional.empty();
    }

    public Function function(String name) {
        return new Function(symbols.findOrThrow(name));
    }

    public long call(String name, long... arguments) {
        return function(name).call(arguments);
    }

    private static int versionFor(Target target) {
        return target.generation() == Generation.GFX1250 ? GFX1250_VERSION : BUNDLED_VERSION;
    }

    private static synchronized Optional<LibLlvm> atLeast(int version) {
        for (String candidate : candidates(version)) {
            Optional<LibLlvm> library = TRIED.get(candidate);
            if (library == null) {
                library = load(candidate);
                TRIED.put(candidate, library);
            }
            if (library.isPresent() && library.get().version >= version) return library;
        }
        return Optional.empty();
    }

    private static String named() {
        String named = System.getenv(VARIABLE);
        return named == null ? "" : named;
    }

    private static List<String> candidates(int version) {
        if (!named().isEmpty()) return List.of(named());
        List<String> candidates = new ArrayList<>();
        String bundled = System.getProperty("wavesmith.llvm");
        if (bundled != null && version <= BUNDLED_VERSION) {
            candidates.add(Path.of(bundled, System.mapLibraryName("LLVM"))
                    .toAbsolutePath()
                    .toString());
        }
        for (int installed = version; installed <= NEWEST_VERSION_SOUGHT; installed++) {
            candidates.add("libLLVM.so." + installed + ".1");
        }
        candidates.add("/opt/rocm/llvm/lib/libLLVM.so");
        candidates.add("/opt/homebrew/opt/llvm/lib/libLLVM.dylib");
        return candidates;
    }

    private static Optional<LibLlvm> load(String library) {
        try {
            SymbolLookup symbols = SymbolLookup.libraryLookup(library, Arena.global());
            boolean suitable = symbols.find("LLVMGetVersion").isPresent()
                    && symbols.find(INITIALIZERS.getLast()).isPresent();
            return suitable ? Optional.of(new LibLlvm(symbols)) : Optional.empty();
        } catch (IllegalArgumentException cannotOpen) {
            return Optional.empty();
        }
    }
}
