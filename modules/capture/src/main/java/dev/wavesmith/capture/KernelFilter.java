package dev.wavesmith.capture;

import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Chooses kernels by name: as declared, as mangled, or bare of its return type, namespace, templates and parameters. */
public final class KernelFilter implements Predicate<TracedKernel> {
    private static final int MOST_NAMED = 10;

    private final Glob glob;
    private final Map<TracedKernel, Boolean> known = new ConcurrentHashMap<>();

    public KernelFilter(Glob glob) {
        this.glob = glob;
    }

    @Override
    public boolean test(TracedKernel kernel) {
        return glob.isAll() || known.computeIfAbsent(kernel, this::matches);
    }

    /** Throws an {@link InputException} if it has been asked about kernels, and wanted none of them. */
    public void requireMatch() {
        if (known.isEmpty() || known.containsValue(true)) return;
        List<String> names = known.keySet().stream()
                .map(kernel -> shortName(kernel.name()))
                .distinct()
                .sorted()
                .toList();
        String shown = String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)));
        throw new InputException(Texts.printable("no traced kernel matches '" + glob.pattern() + "'; the capture has "
                + shown + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "")));
    }

    /** A C++ name without its return type, template arguments and parameters: {@code at::native::fill}. */
    public static String shortName(String declaration) {
        String name = declaration.replace("(anonymous namespace)::", "");
        int end = 0;
        while (end < name.length() && name.charAt(end) != '<' && name.charAt(end) != '(') end++;
        if (end == 0 || end == name.length()) return name;
        return name.substring(name.lastIndexOf(' ', end - 1) + 1, end);
    }

    private boolean matches(TracedKernel kernel) {
        String qualified = shortName(kernel.name());
        String symbol = Code.of(kernel)
                .flatMap(code -> code.functionAt(kernel.entry()))
                .map(Code.Function::symbol)
                .orElse(qualified);
        return glob.matches(kernel.name())
                || glob.matches(symbol)
                || glob.matches(qualified)
                || glob.matches(qualified.substring(qualified.lastIndexOf(':') + 1));
    }
}
