package dev.wavesmith.isa;

import dev.wavesmith.base.InputException;
import java.util.Locale;
import java.util.Optional;

/** A GPU processor, as LLVM names it. {@link #toString} gives that name, such as {@code gfx942}. */
public enum Target {
    GFX900(0x2c, Generation.GFX9, Resources.VEGA),
    GFX902(0x2d, Generation.GFX9, Resources.VEGA),
    GFX904(0x2e, Generation.GFX9, Resources.VEGA),
    GFX906(0x2f, Generation.GFX9, Resources.VEGA),
    GFX909(0x31, Generation.GFX9, Resources.VEGA),
    GFX90C(0x32, Generation.GFX9, Resources.VEGA),
    GFX9_GENERIC(0x51, Generation.GFX9, Resources.VEGA),
    GFX908(0x30, Generation.GFX9, Resources.CDNA1),
    GFX90A(0x3f, Generation.GFX9, Resources.CDNA2),
    GFX942(0x4c, Generation.GFX9, Resources.CDNA2),
    GFX950(0x4f, Generation.GFX9, Resources.CDNA4),
    GFX9_4_GENERIC(0x5f, Generation.GFX9, Resources.CDNA2),
    GFX1010(0x33, Generation.GFX10, Resources.RDNA1),
    GFX1011(0x34, Generation.GFX10, Resources.RDNA1),
    GFX1012(0x35, Generation.GFX10, Resources.RDNA1),
    GFX1013(0x42, Generation.GFX10, Resources.RDNA1),
    GFX10_1_GENERIC(0x52, Generation.GFX10, Resources.RDNA1),
    GFX1030(0x36, Generation.GFX10, Resources.RDNA2),
    GFX1031(0x37, Generation.GFX10, Resources.RDNA2),
    GFX1032(0x38, Generation.GFX10, Resources.RDNA2),
    GFX1033(0x39, Generation.GFX10, Resources.RDNA2),
    GFX1034(0x3e, Generation.GFX10, Resources.RDNA2),
    GFX1035(0x3d, Generation.GFX10, Resources.RDNA2),
    GFX1036(0x45, Generation.GFX10, Resources.RDNA2),
    GFX10_3_GENERIC(0x53, Generation.GFX10, Resources.RDNA2),
    GFX1100(0x41, Generation.GFX11, Resources.RDNA_LARGE),
    GFX1101(0x46, Generation.GFX11, Resources.RDNA_LARGE),
    GFX1102(0x47, Generation.GFX11, Resources.RDNA2),
    GFX1103(0x44, Generation.GFX11, Resources.RDNA2),
    GFX1150(0x43, Generation.GFX11, Resources.RDNA2),
    GFX1151(0x4a, Generation.GFX11, Resources.RDNA_LARGE),
    GFX1152(0x55, Generation.GFX11, Resources.RDNA2),
    GFX1153(0x58, Generation.GFX11, Resources.RDNA2),
    GFX11_GENERIC(0x54, Generation.GFX11, Resources.RDNA2),
    GFX1200(0x48, Generation.GFX12, Resources.RDNA_LARGE),
    GFX1201(0x4e, Generation.GFX12, Resources.RDNA_LARGE),
    GFX12_GENERIC(0x59, Generation.GFX12, Resources.RDNA2),
    GFX1250(0x49, Generation.GFX1250, Resources.MI400),
    GFX1251(0x5a, Generation.GFX1250, Resources.MI400);

    private static final int MACHINE_MASK = 0xff;

    private final String processor;
    private final int machine;
    private final Generation generation;
    private final Resources resources;

    Target(int machine, Generation generation, Resources resources) {
        this.processor = name().toLowerCase(Locale.ROOT).replace('_', '-');
        this.machine = machine;
        this.generation = generation;
        this.resources = resources;
    }

    /**
     * Finds a target by its name, in any letter case. A triple before the name and features after it are set aside, as
     * in {@code amdgcn-amd-amdhsa--gfx90a:xnack+}.
     */
    public static Optional<Target> find(String targetId) {
        String id = targetId.strip().toLowerCase(Locale.ROOT);
        int start = Math.max(id.indexOf("gfx"), 0);
        int end = start;
        while (end < id.length() && id.charAt(end) != ':' && id.charAt(end) != '+') end++;
        String processor = id.substring(start, end);
        // The early steppings of MI300 have gfx942's instructions, and LLVM has dropped their names.
        if (processor.equals("gfx940") || processor.equals("gfx941")) return Optional.of(GFX942);
        for (Target target : values()) {
            if (target.processor.equals(processor)) return Optional.of(target);
        }
        return Optional.empty();
    }

    /** As {@link #find}, for a name that a user gave. */
    public static Target named(String targetId) {
        Optional<Target> target = find(targetId);
        if (target.isPresent()) return target.get();
        throw new InputException(
                "unknown target '" + targetId + "'; targets run from gfx900 to gfx1251, such as gfx942 or gfx1201");
    }

    /** Finds the target of a code object from the {@code e_flags} of its ELF header. */
    public static Optional<Target> ofElfFlags(int flags) {
        for (Target target : values()) {
            if (target.machine == (flags & MACHINE_MASK)) return Optional.of(target);
        }
        return Optional.empty();
    }

    /** The {@code EF_AMDGPU_MACH} number in a code object's {@code e_flags}. */
    public int machine() {
        return machine;
    }

    public Generation generation() {
        return generation;
    }

    public Resources resources() {
        return resources;
    }

    public int defaultWaveSize() {
        return generation.defaultWaveSize();
    }

    public boolean supportsWaveSize(int lanes) {
        return generation.supportsWaveSize(lanes);
    }

    /** The SGPRs that code can name, not counting VCC. */
    public int addressableSgprs() {
        return generation == Generation.GFX9 ? 102 : 106;
    }

    /** The VGPRs that a wave can reach; gfx1250 reaches them through four banks of 256. */
    public int addressableVgprs() {
        return generation == Generation.GFX1250 ? 1024 : 256;
    }

    @Override
    public String toString() {
        return processor;
    }
}
