package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.ModulePatch;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The metadata and declarations that the marker code of all functions refers to. */
final class SharedCode {
    /**
     * Limits a fence to LDS; without it, each one writes back and invalidates caches. LLVM has renamed the tag, and
     * each version ignores the other's, so both are given.
     */
    private static final String LDS_ONLY =
            "!{!{!\"amdgpu-synchronize-as\", !\"local\"}, !{!\"amdgpu-as\", !\"local\"}}";

    private final ModulePatch module;
    private final Set<Intrinsic> called = ConcurrentHashMap.newKeySet();
    private final Optional<String> boundary;
    private final String rolledLoop;

    SharedCode(ModulePatch module, MarkerOptions options, List<Mark> marks) {
        this.module = module;
        this.boundary = marks.isEmpty() ? Optional.empty() : defineBoundary(options.ordering());
        this.rolledLoop = marks.stream().anyMatch(Mark.Address.class::isInstance) ? defineRolledLoop() : "";
    }

    /** The instruction that stands on both sides of a marker. */
    Optional<String> boundary() {
        return boundary;
    }

    /** The metadata of a loop that must not be unrolled. */
    String rolledLoop() {
        return rolledLoop;
    }

    void use(Intrinsic intrinsic) {
        called.add(intrinsic);
    }

    void declareIntrinsics() {
        for (Intrinsic intrinsic : called) intrinsic.declareIn(module);
    }

    private Optional<String> defineBoundary(MarkerOptions.Ordering ordering) {
        return switch (ordering) {
            case NONE -> Optional.empty();
            case ASM -> Optional.of("call void asm sideeffect \"\", \"~{memory}\"()");
            case FENCE -> {
                String tags = module.reserveMetadata();
                module.defineMetadata(tags, LDS_ONLY);
                yield Optional.of("fence syncscope(\"workgroup\") acq_rel, !mmra " + tags);
            }
        };
    }

    private String defineRolledLoop() {
        String loop = module.reserveMetadata();
        module.defineMetadata(loop, "distinct !{" + loop + ", !{!\"llvm.loop.unroll.disable\"}}");
        return loop;
    }
}
