package dev.wavesmith.isa.program;

import java.util.List;

/**
 * What an author says of an instruction beyond its assembly. A number that was not given is {@link #UNSET}.
 *
 * @param tokens the LDS buffers that it touches or guards; different tokens never overlap
 * @param destinations how many of the operands are results, for IR whose operands need not be the opcode's
 * @param listsScc whether IR spells out SCC among the operands
 * @param listsTokens whether IR spells out the tokens among the operands
 */
public record Annotations(
        List<Integer> tokens,
        int destinations,
        int issueCycles,
        int latencyCycles,
        boolean listsScc,
        boolean listsTokens) {
    public static final int UNSET = -1;
    public static final Annotations NONE = ofTokens(List.of());

    public static Annotations ofTokens(List<Integer> tokens) {
        return new Annotations(tokens, UNSET, UNSET, UNSET, false, false);
    }

    public Annotations listingImplicitOperands() {
        return new Annotations(tokens, destinations, issueCycles, latencyCycles, true, true);
    }
}
