package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.FunctionPatch;
import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.ModulePatch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Before the optimizer: leaves placeholders, and sees to it that every marker's name will become a constant. */
final class EarlyStage {
    private final List<DeviceFunction> functions;
    private final MarkerOptions.Functions selection;
    private final Set<DeviceFunction> regionHelpers;
    private final Set<String> wrappers = new HashSet<>();

    EarlyStage(List<DeviceFunction> functions, MarkerOptions options) {
        this.functions = functions;
        this.selection = options.functions();
        this.regionHelpers = selection.on() ? RegionHelpers.among(functions) : Set.of();
        findWrappers();
    }

    void rewrite(DeviceFunction function, ModulePatch module) {
        FunctionPatch patch = new FunctionPatch(function.body());
        boolean wrapper = wrappers.contains(function.function().name());
        if (wrapper) patch.forceInlining();
        if (selection.on() && !wrapper && !regionHelpers.contains(function)) markEdges(function, patch);
        function.markerCalls().forEach((position, kind) -> {
            Instruction call = function.instructions().get(position);
            patch.insertBefore(position, CodeWriter.withLocation(kind.placeholder(call), call));
            patch.remove(position);
        });
        module.apply(patch);
    }

    /** A wrapper gets a marker's name from its caller, and passes it to a marker function or to another wrapper. */
    private void findWrappers() {
        int known;
        do {
            known = wrappers.size();
            for (DeviceFunction function : functions) {
                boolean passesName = !function.unresolved().isEmpty()
                        || (known > 0 && function.calls().stream().anyMatch(call -> lacksName(function, call)));
                if (passesName && !function.isKernel())
                    wrappers.add(function.function().name());
            }
        } while (wrappers.size() > known);
    }

    private boolean lacksName(DeviceFunction caller, Instruction call) {
        return wrappers.contains(call.callee())
                && call.arguments().stream()
                        .allMatch(argument -> caller.values().string(argument).isEmpty());
    }

    /** Which functions are large enough is known only later, but those that cannot be are left alone. */
    private void markEdges(DeviceFunction function, FunctionPatch patch) {
        int size = FunctionSize.afterCleanUp(function, selection.weighted());
        boolean staysSmall = size <= selection.threshold()
                && !function.function().hasAttribute("optnone")
                && !FunctionSize.mayGrow(function);
        boolean marked = function.requested().stream().anyMatch(site -> site.mark() instanceof Mark.FunctionEdge);
        if (staysSmall || marked) return;
        for (Site site : function.edges(size)) {
            String placeholder = EdgePlaceholder.write((Mark.FunctionEdge) site.mark());
            patch.insertBefore(site.position(), CodeWriter.withLocation(placeholder, site.origin()));
        }
    }
}
