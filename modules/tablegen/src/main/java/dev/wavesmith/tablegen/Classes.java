package dev.wavesmith.tablegen;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Decides a variant's kind, encoding and traits from LLVM's flags, and from its name where LLVM has no flag. */
final class Classes {
    /** The first match counts. */
    private static final List<Map.Entry<String, Kind>> SCALAR_KINDS = List.of(
            Map.entry("s_branch", Kind.BRANCH),
            Map.entry("s_(set_?pc|add_pc|rfe)_.*|s_cbranch_(join|._fork)", Kind.JUMP),
            Map.entry("s_(cbranch|subvector_loop)_.*", Kind.CONDITIONAL_BRANCH),
            Map.entry("s_(call|swap_?pc)_.*", Kind.CALL),
            Map.entry("s_endpgm.*|s_code_end", Kind.END),
            Map.entry("s_wait.*", Kind.WAIT),
            Map.entry("s_nop", Kind.NOP),
            Map.entry("s_.*barrier.*", Kind.BARRIER),
            Map.entry("s_sendmsg.*", Kind.MESSAGE),
            Map.entry("s_(delay_alu|clause|inst_prefetch|set_inst_prefetch_distance|version)", Kind.HINT),
            Map.entry("s_(setreg|set_gpr_idx|setvskip|sleep|alloc_vgpr).*", Kind.CONTROL));

    private Classes() {}

    static Encoding encoding(Variant variant) {
        if (variant.mnemonic().startsWith("v_dual_")) return Encoding.VOPD;
        if (variant.is("SMRD")) return Encoding.SMEM;
        if (Stream.of("MIMG", "VIMAGE", "VSAMPLE", "TENSOR_CNT").anyMatch(variant::is)) return Encoding.IMAGE;
        if (variant.is("IsMAI")) return Encoding.VOP3P;
        if (variant.mnemonic().equals("v_illegal")) return Encoding.VOP2;
        for (Encoding encoding : Encoding.values()) {
            if (variant.is(encoding.name())) return encoding;
        }
        throw new IllegalArgumentException(variant.real().name() + " has no encoding family");
    }

    static Kind kind(Variant variant) {
        String name = variant.mnemonic();
        if (name.startsWith("tensor_")) return Kind.TENSOR;
        return switch (encoding(variant)) {
            case SOP1, SOP2, SOPC, SOPK, SOPP ->
                SCALAR_KINDS.stream()
                        .filter(rule -> name.matches(rule.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(variant.is("SOPP") ? Kind.CONTROL : Kind.SALU);
            case SMEM -> Kind.SMEM;
            case DS -> Kind.LDS;
            case LDSDIR -> Kind.LDS_DIRECT;
            case MUBUF, MTBUF -> Kind.BUFFER;
            case IMAGE -> variant.real().def("BaseOpcode").is("BVH") ? Kind.BVH : Kind.IMAGE;
            case FLAT -> variant.is("FlatScratch") ? Kind.SCRATCH : name.startsWith("flat_") ? Kind.FLAT : Kind.GLOBAL;
            case EXP -> Kind.EXPORT;
            case VOP1, VOP2, VOPC, VINTRP, VINTERP, VOP3P, VOP3, VOPD -> {
                boolean multiplies = variant.is("IsWMMA") || variant.is("IsSWMMAC") || name.matches("v_s?mfmac?_.*");
                if (multiplies && !name.contains("_ld_scale")) yield Kind.MATRIX;
                yield variant.is("TRANS") ? Kind.TRANSCENDENTAL : Kind.VALU;
            }
        };
    }

    static boolean has(Variant variant, Trait trait) {
        Def image = variant.real().def("BaseOpcode");
        Def profile = variant.pseudo().def("Pfl");
        boolean memory = kind(variant).isMemory();
        return switch (trait) {
            case LOAD -> memory && variant.is("mayLoad");
            // LLVM counts a sample whose result is dropped as a store.
            case STORE -> memory && variant.is("mayStore") && !image.is("Sampler");
            case ATOMIC ->
                variant.is("IsAtomicRet")
                        || variant.is("IsAtomicNoRet")
                        || variant.mnemonic().contains("_atomic_");
            case EFFECTS -> hasEffects(variant);
            case VM_CNT, LGKM_CNT, ASYNC_CNT, TENSOR_CNT ->
                (variant.pseudo().equals(Def.NONE) ? variant.real() : variant.pseudo()).is(trait.name());
            case GWS -> variant.is("GWS");
            case SAMPLER -> image.is("Sampler") || image.is("MSAA") || variant.is("VSAMPLE");
            case DOUBLE -> variant.is("IsDPMACCInstruction");
            case DOT -> variant.is("IsDOT");
            case XDL -> variant.is("is_gfx940_xdl") || variant.is("is_wmma_xdl");
            case DGEMM -> variant.is("is_dgemm");
            case SPARSE -> variant.is("IsSWMMAC") || variant.mnemonic().startsWith("v_smfmac");
            case HALF_RESULT ->
                kind(variant) != Kind.MATRIX && profile.def("DstVT").number("Size") == Short.SIZE;
            case BYTE_RESULT -> profile.is("HasFP8DstByteSel") || profile.is("HasFP4DstByteSel");
            case INDEXED -> variant.mnemonic().matches("._(movrel|swaprel).*");
        };
    }

    private static boolean hasEffects(Variant variant) {
        return switch (kind(variant)) {
            case WAIT, NOP, BARRIER, MESSAGE, HINT, CONTROL, EXPORT, TENSOR -> true;
            default -> variant.pseudo().is("hasSideEffects");
        };
    }
}
