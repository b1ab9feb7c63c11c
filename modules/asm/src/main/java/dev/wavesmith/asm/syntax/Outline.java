package dev.wavesmith.asm.syntax;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the directives that shape a file: its sections, its functions and their descriptors. */
final class Outline {
    private static final String DESCRIPTOR_PREFIX = ".amdhsa_";

    private final Names names;
    private final Evaluator evaluator;
    private final Set<String> functions = new HashSet<>();
    private final Map<String, Map<String, Long>> descriptors = new LinkedHashMap<>();
    /** Compilers fill descriptors with symbols that they set further down. */
    private final List<Runnable> lateValues = new ArrayList<>();

    private final ArrayDeque<Boolean> pushedSections = new ArrayDeque<>();
    private @Nullable Map<String, Long> openDescriptor;
    private boolean inCode = true;
    private boolean wasInCode = true;

    Outline(Names names, Evaluator evaluator) {
        this.names = names;
        this.evaluator = evaluator;
    }

    /** Whether the current section holds instructions. */
    boolean inCode() {
        return inCode;
    }

    /** Takes note of a directive, and reads as much of it as that needs. */
    void directive(String directive, Scanner in) {
        switch (directive) {
            case ".text" -> enterSection(true);
            case ".data", ".rodata", ".bss" -> enterSection(false);
            case ".section" -> enterSection(isCode(in.restOfCode()));
            case ".previous" -> enterSection(wasInCode);
            case ".pushsection" -> {
                pushedSections.push(inCode);
                enterSection(isCode(in.restOfCode()));
            }
            case ".popsection" -> enterSection(pushedSections.isEmpty() || pushedSections.pop());
            case ".type" -> {
                String symbol = in.name(names).text;
                String type = in.restOfCode();
                if (type.contains("function") || type.contains("STT_FUNC")) functions.add(symbol);
            }
            case ".amdgpu_hsa_kernel" -> descriptors.put(in.name(names).text, Map.of());
            case ".amdhsa_kernel" -> {
                openDescriptor = new LinkedHashMap<>();
                descriptors.put(in.name(names).text, Collections.unmodifiableMap(openDescriptor));
            }
            case ".end_amdhsa_kernel" -> openDescriptor = null;
            default -> {
                if (openDescriptor != null && directive.startsWith(DESCRIPTOR_PREFIX)) {
                    describe(openDescriptor, directive.substring(DESCRIPTOR_PREFIX.length()), in);
                }
            }
        }
    }

    private void enterSection(boolean isCode) {
        wasInCode = inCode;
        inCode = isCode;
    }

    private static boolean isCode(String section) {
        String[] parts = section.replace("\"", "").split(",", -1);
        if (parts[0].startsWith(".text") || section.contains("#execinstr")) return true;
        return parts.length > 1 && !parts[1].contains("#") && parts[1].contains("x");
    }

    private void describe(Map<String, Long> descriptor, String field, Scanner in) {
        Scanner expression = in.rest();
        OptionalLong value = evaluator.tryEvaluate(in);
        if (value.isPresent()) descriptor.put(field, value.getAsLong());
        else lateValues.add(() -> evaluator.tryEvaluate(expression).ifPresent(late -> descriptor.put(field, late)));
    }

    /** Splits the statements at the labels of functions. Code ahead of the first is a kernel of its own. */
    List<Parsed.Part> parts(List<Statement> statements, Target target) {
        for (Runnable late : lateValues) late.run();
        List<Parsed.Part> parts = new ArrayList<>();
        int start = 0;
        boolean hasCode = false;
        boolean endsWave = false;
        for (int i = 0; i <= statements.size(); i++) {
            Statement statement = i < statements.size() ? statements.get(i) : null;
            if (statement instanceof Instruction instruction) {
                // A linker fills the space ahead of the first function.
                hasCode |= !instruction.mnemonic().equals(".fill");
                endsWave |= instruction.is(Kind.END) && !instruction.is("s_code_end");
            } else if (statement == null || (statement instanceof Label label && startsFunction(label.name()))) {
                if (hasCode
                        || (start < i
                                && statements.get(start) instanceof Label first
                                && startsFunction(first.name()))) {
                    parts.add(new Parsed.Part(header(statements.subList(start, i), target, endsWave), start, i));
                }
                start = i;
                hasCode = false;
                endsWave = false;
            }
        }
        return parts;
    }

    private boolean startsFunction(String label) {
        return functions.contains(label) || descriptors.containsKey(label);
    }

    private Kernel.Header header(List<Statement> body, Target target, boolean endsWave) {
        String name = firstLabel(body);
        boolean isEntry = descriptors.containsKey(name) || !functions.contains(name) || endsWave;
        Map<String, Long> descriptor = descriptors.getOrDefault(name, Map.of());
        return new Kernel.Header(name, target, isEntry, waveSize(descriptor, target), descriptor);
    }

    private static String firstLabel(List<Statement> body) {
        for (Statement statement : body) {
            if (statement instanceof Label label) return label.name();
            if (statement instanceof Instruction) break;
        }
        return "(unnamed)";
    }

    /** A function has no descriptor, so it goes by the file's first kernel, or by how the file spells its masks. */
    private int waveSize(Map<String, Long> descriptor, Target target) {
        if (!target.supportsWaveSize(32) || !target.supportsWaveSize(64)) return target.defaultWaveSize();
        Map<String, Long> source = descriptor.isEmpty() && !descriptors.isEmpty()
                ? descriptors.values().iterator().next()
                : descriptor;
        Long isWave32 = source.get("wavefront_size32");
        if (isWave32 != null) return isWave32 != 0 ? 32 : 64;
        boolean usesPairs = names.get("exec").isClassified || names.get("vcc").isClassified;
        return usesPairs && !names.get("exec_lo").isClassified && !names.get("vcc_lo").isClassified ? 64 : 32;
    }
}
