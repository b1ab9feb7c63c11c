package dev.wavesmith.instrument;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.llvmir.DebugLocations;
import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.IrFunction;
import dev.wavesmith.llvmir.IrModule;
import dev.wavesmith.llvmir.ModulePatch;
import dev.wavesmith.llvmir.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The marker pass. A module that needs no marker gets an empty patch. */
public final class MarkerPass {
    /** When the pass runs. */
    public enum Stage {
        /** Once, on code that is marked as it stands. */
        ALL,
        /** Before the optimizer. */
        EARLY,
        /** After the optimizer, on code that has been through the early stage. */
        LATE
    }

    private final MarkerOptions options;
    private final int threads;
    private final Diagnostics diagnostics;

    public MarkerPass(MarkerOptions options, int threads, Diagnostics diagnostics) {
        this.options = options;
        this.threads = threads;
        this.diagnostics = diagnostics;
    }

    public static boolean isInstrumented(IrModule module) {
        return module.hasGlobal(LateStage.FUNCMAP_GLOBAL);
    }

    public Patch run(IrModule module, Stage stage) {
        return run(module, stage, "");
    }

    /** Takes functions that name no {@code target-cpu} to be for {@code defaultCpu}, unless that is empty. */
    public Patch run(IrModule module, Stage stage, String defaultCpu) {
        if (isInstrumented(module))
            throw new InputException(module.source().name() + ": already has markers and a funcmap");
        if (!defaultCpu.isEmpty() && Family.of(defaultCpu).isEmpty()) {
            throw new InputException("markers need a target from gfx9 to gfx12, not '" + defaultCpu + "'");
        }
        List<DeviceFunction> functions = deviceFunctions(module, defaultCpu, stage);
        ModulePatch patch = new ModulePatch(module);
        if (stage == Stage.EARLY) {
            EarlyStage early = new EarlyStage(functions, options);
            Batches.forEach(functions, threads, function -> early.rewrite(function, patch));
        } else {
            for (DeviceFunction function : functions) reportUnresolvedNames(function, stage);
            new LateStage(functions, options, stage == Stage.LATE, threads, diagnostics).rewrite(patch);
        }
        if (functions.stream().anyMatch(function -> !function.markerCalls().isEmpty())) {
            for (String name : MarkerCall.functions()) patch.undeclareIfUnused(name);
        }
        return patch.finish();
    }

    private List<DeviceFunction> deviceFunctions(IrModule module, String defaultCpu, Stage stage) {
        boolean forGpu = module.triple().startsWith("amdg") || (module.triple().isEmpty() && !defaultCpu.isEmpty());
        if (!forGpu) {
            diagnostics.warn(module.source().name() + ": left alone, since its target triple is not amdgcn");
            return List.of();
        }
        List<DeviceFunction> functions = new ArrayList<>();
        for (Optional<DeviceFunction> function : Batches.map(module.functions(), threads, f -> read(f, defaultCpu))) {
            function.ifPresent(functions::add);
        }
        int others = module.functions().size() - functions.size();
        if (others > 0 && stage != Stage.EARLY) {
            diagnostics.warn(module.source().name() + ": left " + Texts.count(others, "function")
                    + " alone, for want of a target-cpu from gfx9 to gfx12");
        }
        return functions;
    }

    private static Optional<DeviceFunction> read(IrFunction function, String defaultCpu) {
        String cpu = function.attribute("target-cpu");
        return Family.of(cpu.isEmpty() ? defaultCpu : cpu).map(family -> new DeviceFunction(function, family));
    }

    private void reportUnresolvedNames(DeviceFunction device, Stage stage) {
        IrFunction function = device.function();
        // All calls of a wrapper have been inlined by now; this is a copy that nothing runs.
        if (device.unresolved().isEmpty() || (stage == Stage.LATE && function.hasAttribute("alwaysinline"))) return;
        for (Instruction call : device.unresolved()) {
            String location = DebugLocations.of(function.module(), call);
            diagnostics.warn((location.isEmpty() ? function.module().source().name() : location) + ": in "
                    + function.name()
                    + ", a marker's name is not a constant string; a point is dropped, and a region is"
                    + " called " + DeviceFunction.UNNAMED);
        }
    }
}
