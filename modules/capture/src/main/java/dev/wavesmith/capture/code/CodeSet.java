package dev.wavesmith.capture.code;

import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.code.CodeSource;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The code objects of one process, by id. Each is opened when a wave first needs it. */
public final class CodeSet implements CodeSource {
    /** Code objects are loaded at whole pages, so the rest of an address tells kernels apart. */
    private static final long IN_PAGE = 0xFFF;

    private final CodeLibrary library;
    private final Family family;
    private final Map<Long, Supplier<Code>> named;
    private final Supplier<List<Code>> unnamed;
    private final List<Load> loads;

    private final Map<Long, Code> opened = new TreeMap<>();
    private final Map<Long, String> failures = new HashMap<>();
    private final Map<Address, TracedKernel> withoutCode = new HashMap<>();
    private @Nullable List<Code> spares;

    /**
     * @param named opens the code object with an id, or throws an {@link InputException}
     * @param unnamed opens those whose ids are not known
     */
    public CodeSet(
            CodeLibrary library,
            Family family,
            Map<Long, Supplier<Code>> named,
            Supplier<List<Code>> unnamed,
            List<Load> loads) {
        this.library = library;
        this.family = family;
        this.named = new TreeMap<>(named);
        this.unnamed = unnamed;
        this.loads = loads;
    }

    @Override
    public List<Load> loads() {
        return loads;
    }

    @Override
    public synchronized @Nullable Code image(long codeObject) {
        Supplier<Code> opener = named.get(codeObject);
        if (opener != null && !opened.containsKey(codeObject) && !failures.containsKey(codeObject)) {
            try {
                Code code = opener.get();
                if (isOfFamily(code)) opened.put(codeObject, code);
                else
                    failures.put(
                            codeObject,
                            code.name() + " is for " + code.target().orElseThrow() + ", but the trace is " + family
                                    + "'s");
            } catch (InputException e) {
                failures.put(codeObject, String.valueOf(e.getMessage()));
            }
        }
        return opened.get(codeObject);
    }

    @Override
    public synchronized TracedKernel kernelAt(Address entry) {
        Code code = image(entry.codeObject());
        try {
            if (code != null) return library.kernel(code, entry.vaddr(), family);
        } catch (InputException e) {
            opened.remove(entry.codeObject());
            failures.put(entry.codeObject(), String.valueOf(e.getMessage()));
        }
        return withoutCode.computeIfAbsent(entry, TracedKernel::withoutCode);
    }

    @Override
    public synchronized List<TracedKernel> guessesFor(Address entry) {
        boolean placed = entry.codeObject() != 0;
        Set<Code> candidates = new LinkedHashSet<>();
        for (long id : placed ? Set.<Long>of() : named.keySet()) {
            Code code = image(id);
            if (code != null) candidates.add(code);
        }
        if (spares == null) spares = unnamed.get();
        candidates.addAll(spares);
        List<TracedKernel> guesses = new ArrayList<>();
        for (Code code : candidates) {
            try {
                for (long vaddr : isOfFamily(code) ? code.entries() : List.<Long>of()) {
                    long difference = vaddr - entry.vaddr();
                    if (placed ? difference == 0 : (difference & IN_PAGE) == 0)
                        guesses.add(library.kernel(code, vaddr, family));
                }
            } catch (InputException e) {
                failures.putIfAbsent(entry.codeObject(), String.valueOf(e.getMessage()));
            }
        }
        return guesses;
    }

    /** The code objects that waves have needed so far. */
    public synchronized Collection<Code> opened() {
        List<Code> all = new ArrayList<>(opened.values());
        if (spares != null) all.addAll(spares);
        return all;
    }

    /** Says why there is no code for waves that start at {@code entry}. */
    public synchronized String whyMissing(Address entry) {
        String failure = failures.get(entry.codeObject());
        if (failure != null) return failure;
        if (entry.equals(Address.UNKNOWN)) return "the trace does not say where some waves started";
        String others = opened().isEmpty() || (entry.codeObject() != 0 && (spares == null || spares.isEmpty()))
                ? ""
                : ", and no single kernel at hand fits the trace";
        if (entry.codeObject() == 0) return "nothing says which code object lay at " + entry + others;
        return "code object " + Long.toUnsignedString(entry.codeObject()) + " is not in the capture" + others;
    }

    private boolean isOfFamily(Code code) {
        Generation generation = family.generation();
        return code.target().map(target -> target.generation() == generation).orElse(true);
    }
}
