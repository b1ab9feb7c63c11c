package dev.wavesmith.codeobject.llvm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Turns C++ symbol names back into declarations. It uses LLVM's own demangler, since libstdc++'s gives up on names of
 * over 1,024 characters, which template libraries pass easily, and older ones do not know {@code __bf16}.
 */
public final class Demangler {
    /** {@code char *llvm::itaniumDemangle(std::string_view, bool)}, as a build with libstdc++ exports it. */
    private static final String LLVM_DEMANGLE = "_ZN4llvm15itaniumDemangleESt17basic_string_viewIcSt11char_traitsIcEEb";

    private static final int LONGEST_NAME = 1 << 16;
    /** The demangler recurses as deeply as a name nests, and a stack overflow there would end the process. */
    private static final long STACK_BYTES_PER_CHARACTER = 1024;

    private static final long STACK_BYTES_TO_SPARE = 256 * 1024;

    private Demangler() {}

    /** The demangled name, or {@code name} itself if it is no C++ name or no libLLVM loads. */
    public static String demangle(String name) {
        if (!name.startsWith("_Z") || name.length() > LONGEST_NAME) return name;
        Optional<LibLlvm> llvm = LibLlvm.any();
        if (llvm.isEmpty()) return name;
        long stack = name.length() * STACK_BYTES_PER_CHARACTER;
        if (stack <= STACK_BYTES_TO_SPARE) return demangle(llvm.get(), name);
        return CompletableFuture.supplyAsync(
                        () -> demangle(llvm.get(), name),
                        task -> new Thread(null, task, "demangler", stack + STACK_BYTES_TO_SPARE).start())
                .join();
    }

    private static String demangle(LibLlvm llvm, String name) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mangled = arena.allocateFrom(name);
            Optional<LibLlvm.Function> own = llvm.find(LLVM_DEMANGLE);
            // A build with libc++ exports another name, but there the C++ runtime's demangler is LLVM's.
            long result = own.isPresent()
                    ? own.get().call(mangled.byteSize() - 1, mangled.address(), 1)
                    : llvm.call("__cxa_demangle", mangled.address());
            if (result == 0) return name;
            String demangled =
                    MemorySegment.ofAddress(result).reinterpret(Long.MAX_VALUE).getString(0);
            llvm.call("LLVMDisposeMessage", result);
            return demangled;
        }
    }
}
