package dev.wavesmith.instrument;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.llvmir.DebugLocations;
import dev.wavesmith.llvmir.ModulePatch;
import dev.wavesmith.markers.ClockLayout;
import dev.wavesmith.markers.Funcmap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** After the optimizer: finds all sites, numbers their markers, writes their code and adds the funcmap. */
final class LateStage {
    static final String FUNCMAP_GLOBAL = ".sqtt_func_id_map";

    private final List<DeviceFunction> functions;
    private final MarkerOptions options;
    private final int threads;
    private final Diagnostics diagnostics;
    /** Without an early stage, functions are marked as they stand. */
    private final boolean marksFunctions;

    private record Plan(DeviceFunction function, int size, List<Site> sites) {}

    LateStage(
            List<DeviceFunction> functions,
            MarkerOptions options,
            boolean afterEarlyStage,
            int threads,
            Diagnostics diagnostics) {
        this.functions = functions;
        this.options = options;
        this.threads = threads;
        this.diagnostics = diagnostics;
        this.marksFunctions = !afterEarlyStage && options.functions().on();
    }

    void rewrite(ModulePatch module) {
        Set<DeviceFunction> regionHelpers = marksFunctions ? RegionHelpers.among(functions) : Set.of();
        List<Plan> plans = Batches.map(functions, threads, function -> plan(function, regionHelpers));
        dropSmallFunctions(plans);
        List<Mark> marks = new ArrayList<>();
        for (Plan plan : plans) {
            for (Site site : plan.sites) marks.add(site.mark());
        }
        ClockLayout clock = clock(plans);
        MarkerIds ids = new MarkerIds(marks, options, clock);
        SharedCode shared = new SharedCode(module, options, marks);
        Batches.forEach(
                plans,
                threads,
                plan -> module.apply(new FunctionLowering(plan.function, options, ids, shared).lower(plan.sites)));
        shared.declareIntrinsics();
        if (!marks.isEmpty()) addFuncmap(module, new Funcmap(clock, kernels(), ids.markers()));
    }

    /** Sites at one position keep the order in which they are added here. */
    private Plan plan(DeviceFunction function, Set<DeviceFunction> regionHelpers) {
        int size = options.functions().on()
                ? FunctionSize.of(function, options.functions().weighted())
                : 1;
        boolean large = marksFunctions && size > options.functions().threshold() && !regionHelpers.contains(function);
        List<Site> edges = large ? function.edges(size) : List.of();
        List<Site> sites = new ArrayList<>();
        if (!edges.isEmpty()) sites.add(edges.getFirst());
        if (options.memory().on()) sites.addAll(AutomaticSites.memoryRuns(function.instructions(), options.memory()));
        if (options.barriers()) sites.addAll(AutomaticSites.barriers(function.instructions()));
        sites.addAll(function.requested());
        if (options.traceMemory() || options.traceLds()) sites.addAll(AutomaticSites.addresses(function, options));
        if (!edges.isEmpty()) sites.addAll(edges.subList(1, edges.size()));
        sites.sort(Comparator.comparingInt(Site::position));
        return new Plan(function, size, sites);
    }

    /** Drops inlined copies too. A function that is gone is judged by its size before the optimizer. */
    private void dropSmallFunctions(List<Plan> plans) {
        Map<String, Integer> sizes = new HashMap<>();
        for (Plan plan : plans) sizes.put(plan.function.function().name(), plan.size);
        for (Plan plan : plans) {
            plan.sites.removeIf(site -> site.mark() instanceof Mark.FunctionEdge edge
                    && sizes.getOrDefault(edge.function().name(), edge.earlySize())
                            <= options.functions().threshold());
        }
    }

    private ClockLayout clock(List<Plan> plans) {
        if (!options.clock().isPacked()) return ClockLayout.NONE;
        List<Plan> marked = plans.stream().filter(plan -> !plan.sites.isEmpty()).toList();
        if (marked.stream().anyMatch(plan -> plan.function.family().clock != Family.Clock.NONE)) return options.clock();
        if (!marked.isEmpty()) diagnostics.warn("only gfx12 can pack the clock into markers; these have none");
        return ClockLayout.NONE;
    }

    private List<Funcmap.Kernel> kernels() {
        return functions.stream()
                .filter(DeviceFunction::isKernel)
                .map(kernel -> new Funcmap.Kernel(kernel.function().name(), DebugLocations.of(kernel.function())))
                .toList();
    }

    private static void addFuncmap(ModulePatch module, Funcmap funcmap) {
        module.addKeptString(FUNCMAP_GLOBAL, "internal", Funcmap.SECTION, funcmap.rows());
        String widths = funcmap.widthRows();
        if (!widths.isEmpty())
            module.addKeptString(".sqtt_access_width_map", "internal", Funcmap.WIDTHS_SECTION, widths);
        // Two modules with ids in one block define the same symbol, so the linker refuses them and names the remedy.
        Set<Integer> blocks = new TreeSet<>();
        for (int id : funcmap.markers().keySet()) blocks.add(id / MarkerIds.BLOCK_SIZE);
        for (int block : blocks) {
            module.addKeptString(
                    "sqtt_id_block_" + block + ".give_each_module_its_own_SQTT_ID_BLOCK", "hidden", ".rodata", "");
        }
    }
}
