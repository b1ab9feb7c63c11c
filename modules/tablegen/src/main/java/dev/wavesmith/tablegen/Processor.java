package dev.wavesmith.tablegen;

import dev.wavesmith.isa.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** LLVM's view of one target: which instructions its assembler accepts, and its scheduling model. */
final class Processor {
    private final Set<Def> features = new HashSet<>();
    private final Map<Def, Boolean> predicates = new HashMap<>();
    private final Map<Pattern, Def> overriddenClasses = new LinkedHashMap<>();
    private final Map<String, Integer> latencies = new HashMap<>();

    Processor(Records records, Target target) {
        Def processor = records.all("Processor").stream()
                .filter(each -> each.text("Name").equals(target.toString()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("this LLVM has no " + target));
        processor.defs("Features").forEach(this::enable);
        // The table covers every mode that a user can choose.
        if (target.supportsWaveSize(32)) enable(records.named("FeatureWavefrontSize32"));
        if (target.supportsWaveSize(64)) enable(records.named("FeatureWavefrontSize64"));
        enable(records.named("FeatureRealTrue16Insts"));
        readModel(records, processor.def("SchedModel"));
    }

    /** Whether the assembler accepts an instruction or alias. */
    boolean accepts(Def instruction) {
        for (Def predicate : instruction.defs("Predicates")) {
            if (!predicate.is("AssemblerMatcherPredicate")) continue;
            if (!predicates.computeIfAbsent(predicate, each -> holds(each.dag("AssemblerCondDag")))) return false;
        }
        return true;
    }

    String schedulingClass(Def instruction) {
        Def write = instruction.defs("SchedRW").getFirst();
        for (Map.Entry<Pattern, Def> override : overriddenClasses.entrySet()) {
            if (override.getKey().matcher(instruction.name()).lookingAt()) write = override.getValue();
        }
        // Where operands choose among variants, the first is the slowest.
        List<Def> variants = write.defs("Variants");
        return className(
                variants.isEmpty()
                        ? write
                        : variants.getFirst().defs("Selected").getFirst());
    }

    Map<String, Integer> latencies() {
        return latencies;
    }

    private void enable(Def feature) {
        if (features.add(feature)) feature.defs("Implies").forEach(this::enable);
    }

    private boolean holds(@Nullable Object condition) {
        if (!(condition instanceof Def.Dag dag)) return features.contains(condition);
        long holding =
                dag.arguments().stream().filter(each -> holds(each.value())).count();
        return switch (dag.operator().name()) {
            case "all_of" -> holding == dag.arguments().size();
            case "any_of" -> holding > 0;
            case "not" -> holding == 0;
            default ->
                throw new IllegalArgumentException(
                        "unknown operator " + dag.operator().name());
        };
    }

    private void readModel(Records records, Def model) {
        for (Def write : records.all("WriteRes")) {
            if (write.def("SchedModel").equals(model))
                latencies.put(className(write.def("WriteType")), write.number("Latency"));
        }
        for (Def override : records.all("InstRW")) {
            if (!override.def("SchedModel").equals(model)) continue;
            for (Def.Argument names : override.dag("Instrs").arguments()) {
                if (names.value() instanceof String pattern) {
                    overriddenClasses.put(
                            Pattern.compile(pattern),
                            override.defs("OperandReadWrites").getFirst());
                }
            }
        }
    }

    private static String className(Def write) {
        return write.name().substring("Write".length());
    }
}
