package dev.wavesmith.sqtt.code;

import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Load;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the code that a trace's waves ran. It is called from several threads. */
public interface CodeSource {
    /** A source that knows no code, so that records have only their category. */
    static CodeSource none() {
        return new CodeSource() {};
    }

    /** Load addresses known from outside the trace. They win over the trace's own. */
    default List<Load> loads() {
        return List.of();
    }

    /** The kernel that starts at {@code entry}. It has no code if the code object is not known for certain. */
    default TracedKernel kernelAt(Address entry) {
        return TracedKernel.withoutCode(entry);
    }

    /** Kernels that might be the one without code at {@code entry}. The decoder tries each against the trace. */
    default List<TracedKernel> guessesFor(Address entry) {
        return List.of();
    }

    /** The code object with this id, for a call from one into another. */
    default @Nullable CodeImage image(long codeObject) {
        return null;
    }
}
