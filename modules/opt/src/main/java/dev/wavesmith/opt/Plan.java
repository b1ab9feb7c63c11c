package dev.wavesmith.opt;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Origin;
import dev.wavesmith.opt.pass.Pass;
import dev.wavesmith.opt.pass.Scope;
import dev.wavesmith.opt.pipeline.Changes;
import dev.wavesmith.opt.pipeline.NamedPass;
import dev.wavesmith.opt.pipeline.NamedPasses;
import dev.wavesmith.opt.pipeline.Optimized;
import dev.wavesmith.opt.pipeline.Pipeline;
import dev.wavesmith.opt.pipeline.Step;
import dev.wavesmith.opt.pipeline.Watch;
import dev.wavesmith.opt.search.Tuned;
import dev.wavesmith.opt.search.Tuner;
import dev.wavesmith.opt.state.RegisterBanks;
import dev.wavesmith.opt.structure.LoopRemarks;
import dev.wavesmith.opt.structure.TokenCheck;
import dev.wavesmith.timing.predict.Profile;
import dev.wavesmith.timing.predict.Profiler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to do to each kernel: a level's pipeline, or a list of passes. */
public final class Plan {
    public static final int HIGHEST_LEVEL = 3;

    private final List<NamedPass> passes;
    private final @Nullable Pipeline pipeline;
    private final boolean isLevel;
    /** Only the highest level has one. */
    private final @Nullable Profiler profiler;

    private Plan(List<NamedPass> passes, @Nullable Pipeline pipeline, boolean isLevel, @Nullable Profiler profiler) {
        this.profiler = profiler;
        this.passes = passes;
        this.pipeline = pipeline;
        this.isLevel = isLevel;
    }

    /** Each is {@code Name} or {@code Name=a,k=v}. */
    public static Plan ofPasses(List<String> requests) {
        return new Plan(
                requests.stream()
                        .flatMap(request -> Passes.parse(request).stream())
                        .toList(),
                null,
                false,
                null);
    }

    /** Level 0 only checks the memory tokens, and gives registers above v255 their banks. */
    public static Plan ofLevel(int level) {
        List<NamedPass> first = new ArrayList<>(List.of(safe("MemTokenConsistencyCheckPass", TokenCheck::check)));
        if (level == 0) first.add(safe("InsertVgprMsbPass", RegisterBanks::lowerIfRaised));
        first.add(safe("LoopRegionRemarkPass", LoopRemarks::remark));
        return new Plan(
                first,
                level == 0 ? null : level == 1 ? Pipeline.O1 : Pipeline.O2,
                true,
                level == HIGHEST_LEVEL ? Profiler.UNTRACED : null);
    }

    /** The highest level, with another source of profiles for its search. */
    public Plan with(Profiler other) {
        if (profiler == null)
            throw new InputException("only -O" + HIGHEST_LEVEL + " can use a trace or a number of waves");
        return new Plan(passes, pipeline, isLevel, other);
    }

    /** What its passes need to know of a file, of which these kernels are to be optimized. */
    Origin origin(Assembly assembly, List<Kernel> kernels) {
        Origin origin = Origin.of(assembly);
        return profiler == null ? origin : origin.with(profiler.profiles(assembly, kernels));
    }

    private static NamedPass safe(String name, Pass pass) {
        return new NamedPass(new Step(name, pass), NamedPass.Effect.KEEPS, "");
    }

    /** A level prints the file as it was written; named passes print it resolved. */
    public boolean isLevel() {
        return isLevel;
    }

    /** Refuses code that is kept as text, if a pass cannot do its job without understanding everything in scope. */
    void requireUnderstood(Kernel kernel, Scope scope) {
        for (NamedPass pass : passes) {
            if (pass.effect() != NamedPass.Effect.GUARDS && pass.effect() != NamedPass.Effect.REMOVES_GUARDS) continue;
            for (Instruction instruction : kernel.flow().code()) {
                if (!instruction.isOpaque() || !scope.allows(instruction)) continue;
                throw new InputException(
                        instruction.location() + ": " + kernel.name() + " contains an instruction kept as text, which "
                                + pass.step().name() + " cannot see into; --allow-opaque-text goes on regardless\n"
                                + instruction);
            }
        }
    }

    public Kernel run(Kernel kernel, Context context, Watch watch) {
        Kernel result = NamedPasses.run(passes, kernel, context, watch);
        if (pipeline == null) return result;
        // IR has no profile, and gets the schedule of -O2.
        Profile profile = context.origin().profiles().get(kernel);
        Tuned tuned = profile == null ? null : new Tuner(result, context, profile).tune(watch);
        Optimized optimized = tuned == null ? pipeline.optimize(result, context, watch) : tuned.optimized();
        TextBuffer changes = new TextBuffer();
        new Changes(optimized).write(changes);
        if (tuned != null) tuned.write(changes);
        context.journal().say(changes.toString().stripTrailing());
        return optimized.kernel();
    }
}
