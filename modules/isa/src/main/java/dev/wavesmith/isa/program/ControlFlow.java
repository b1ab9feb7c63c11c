package dev.wavesmith.isa.program;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.graph.Loops;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's instructions, cut into blocks that are numbered in layout order. A block starts at a label that an
 * instruction names, or after a transfer of control; it may be empty. A long branch through {@code s_setpc} is an edge
 * like any other. A call ends its block and leads to the next one.
 */
public final class ControlFlow {
    /** How control may leave the kernel at the end of a block, apart from the block's edges. */
    public enum Exit {
        NONE,
        /** The wave ends. */
        END,
        /** It returns, or runs off the end of the text, to code that may use any register. */
        RETURN,
        /** It jumps to a place that could not be worked out, which may be anywhere in the kernel. */
        UNKNOWN
    }

    /** One block, while the flow is built and after. */
    static final class Block {
        private static final int[] NO_CALLEES = {};

        final int firstStatement;
        final int start;
        int end;

        @Nullable
        Label label;

        boolean hasOpaque;
        Exit exit = Exit.NONE;
        int[] callees = NO_CALLEES;

        Block(int firstStatement, int start) {
            this.firstStatement = firstStatement;
            this.start = start;
            this.end = start;
        }
    }

    private final Instruction[] code;
    private final int[] statementIndexes;
    private final Block[] blocks;
    private final Graph graph;
    private @Nullable Loops loops;
    private @Nullable Graph acrossCalls;

    ControlFlow(Instruction[] code, int[] statementIndexes, List<Block> blocks, Graph graph) {
        this.code = code;
        this.statementIndexes = statementIndexes;
        this.blocks = blocks.toArray(new Block[0]);
        this.graph = graph;
    }

    public Instruction[] code() {
        return code;
    }

    /** The place of {@code code()[at]} among the kernel's statements. */
    public int statementIndex(int at) {
        return statementIndexes[at];
    }

    /** At least 1. */
    public int blockCount() {
        return blocks.length;
    }

    /** The index in {@link #code} of the block's first instruction. */
    public int start(int block) {
        return blocks[block].start;
    }

    /** One past its last instruction. */
    public int end(int block) {
        return blocks[block].end;
    }

    /** The place among the kernel's statements where the block starts, with its label if it has one. */
    public int firstStatement(int block) {
        return blocks[block].firstStatement;
    }

    /** The block that holds {@code code()[at]}. */
    public int blockOf(int at) {
        int low = 0;
        int high = blocks.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (blocks[middle].end <= at) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    /** The label at the block's start, if any. */
    public @Nullable Label label(int block) {
        return blocks[block].label;
    }

    /** Whether some instruction of the block is {@linkplain Instruction#isOpaque opaque}. */
    public boolean hasOpaque(int block) {
        return blocks[block].hasOpaque;
    }

    public Exit exit(int block) {
        return blocks[block].exit;
    }

    public boolean endsInCall(int block) {
        return end(block) > start(block) && code[end(block) - 1].is(Kind.CALL);
    }

    /** The first blocks of the routines in this kernel that the block may call; empty if it calls other code or none. */
    public int[] callees(int block) {
        return blocks[block].callees;
    }

    /** A conditional branch lists its target first. */
    public Graph graph() {
        return graph;
    }

    /** Block 0, the routines that are called, and labelled code that nothing here leads to. */
    public int[] roots() {
        return graph.roots();
    }

    public Loops loops() {
        if (loops == null) loops = Loops.of(graph);
        return loops;
    }

    /**
     * The graph in which a call leads into its {@link #callees}, and their returns lead to the block after every call
     * of them. It holds each path that can run, and some that cannot.
     */
    public Graph acrossCalls() {
        if (acrossCalls == null) acrossCalls = CallGraph.link(this);
        return acrossCalls;
    }
}
