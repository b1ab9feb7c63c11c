package dev.wavesmith.codeobject.llvm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls any C function whose arguments and result are pointers or integers. Linking a downcall takes tens of
 * milliseconds for each signature, so there is one: on x86-64 and AArch64 a function ignores arguments past its own.
 */
final class Downcall {
    private static final int ARGUMENTS = 7;
    private static final MethodHandle HANDLE = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private Downcall() {}

    static long call(MemorySegment function, long... arguments) {
        long[] all = Arrays.copyOf(arguments, ARGUMENTS);
        try {
            return (long) HANDLE.invokeExact(function, all[0], all[1], all[2], all[3], all[4], all[5], all[6]);
        } catch (Throwable e) {
            throw new LinkageError("a call of libLLVM failed", e);
        }
    }
}
