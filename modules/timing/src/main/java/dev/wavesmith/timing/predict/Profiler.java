package dev.wavesmith.timing.predict;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.program.Kernel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives kernels their profiles. */
@FunctionalInterface
public interface Profiler {
    /** Knows only what the file says. */
    Profiler UNTRACED = (assembly, kernels) -> {
        Launches launches = new Launches(assembly);
        Map<Kernel, Profile> profiles = new LinkedHashMap<>();
        for (Kernel kernel : kernels) profiles.put(kernel, Profile.untraced(launches.of(kernel)));
        return profiles;
    };

    /** One for each of some kernels of a file, in their order. */
    Map<Kernel, Profile> profiles(Assembly assembly, List<Kernel> kernels);

    /** The same with so many waves on a SIMD. */
    default Profiler withWaves(int waves) {
        return (assembly, kernels) -> {
            Map<Kernel, Profile> profiles = new LinkedHashMap<>(profiles(assembly, kernels));
            profiles.replaceAll((_, profile) -> profile.with(profile.launch().withWaves(waves)));
            return profiles;
        };
    }
}
