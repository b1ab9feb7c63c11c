package dev.wavesmith.isa.program;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an author says of an instruction beyond its assembly.
 *
 * @param tokens the LDS buffers that it touches or guards; different tokens never overlap
 * @param words the data directive that encodes it, if the assembler cannot
 * @param ir what IR says of it
 */
public record Annotations(List<Integer> tokens, @Nullable String words, Ir ir) {
    /** In a comment, comes before the tokens. */
    public static final String TOKEN_MARK = "st.token:";
    /** In the comment after a data directive, comes before the instruction that the data encodes. */
    public static final String MEANING_MARK = "st.means:";

    public static final int UNSET = -1;
    public static final Annotations NONE = new Annotations(List.of(), null, Ir.NONE);

    /**
     * A number that was not given is {@link #UNSET}.
     *
     * @param destinations how many of the operands are results, since they need not be those of the opcode
     * @param listsScc whether SCC is spelled out among the operands
     * @param listsTokens whether the tokens are
     * @param jumpTarget the label that a jump through registers goes to
     */
    public record Ir(
            int destinations,
            int issueCycles,
            int latencyCycles,
            boolean listsScc,
            boolean listsTokens,
            @Nullable String jumpTarget) {
        public static final Ir NONE = new Ir(UNSET, UNSET, UNSET, false, false, null);

        public Ir listingImplicitOperands() {
            return new Ir(destinations, issueCycles, latencyCycles, true, true, jumpTarget);
        }

        public Ir jumpingTo(String label) {
            return new Ir(destinations, issueCycles, latencyCycles, listsScc, listsTokens, label);
        }
    }

    public Annotations with(Ir newIr) {
        return new Annotations(tokens, words, newIr);
    }
}
