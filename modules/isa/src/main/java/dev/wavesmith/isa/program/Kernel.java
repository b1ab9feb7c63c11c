package dev.wavesmith.isa.program;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A kernel, or a function that kernels call. */
public final class Kernel {
    /**
     * All that is known of a kernel apart from its code.
     *
     * @param isEntry whether waves start here, with nothing in flight; a function inherits its caller's state
     * @param descriptor the {@code .amdhsa_} directives that have a value, named without that prefix
     */
    public record Header(String name, Target target, boolean isEntry, int waveSize, Map<String, Long> descriptor) {}

    private final Header header;
    private final List<Statement> statements;
    private final ControlFlow flow;

    /** Follows the control flow, to give each instruction the wave size and the register banks that it runs with. */
    public Kernel(Header header, List<? extends Statement> body) {
        Statement[] bound = body.toArray(new Statement[0]);
        this.header = header;
        this.statements = Collections.unmodifiableList(Arrays.asList(bound));
        for (int i = 0; i < bound.length; i++) {
            if (bound[i] instanceof Instruction instruction && instruction.waveSize() != header.waveSize()) {
                bound[i] = instruction.in(header.waveSize(), instruction.banks());
            }
        }
        this.flow = new FlowBuilder(bound, header.isEntry()).build();
        if (header.target().generation() == Generation.GFX1250) bindBanks(bound);
    }

    private void bindBanks(Statement[] bound) {
        Instruction[] code = flow.code();
        int[] states = VgprBanks.atBlockStarts(flow);
        for (int block = 0; block < states.length; block++) {
            int state = states[block];
            for (int at = flow.start(block); at < flow.end(block); at++) {
                code[at] = code[at].in(header.waveSize(), VgprBanks.of(code[at], state));
                bound[flow.statementIndex(at)] = code[at];
                state = VgprBanks.after(code[at], state);
            }
        }
    }

    /** The same kernel with other code. */
    public Kernel with(List<? extends Statement> body) {
        return new Kernel(header, body);
    }

    public Header header() {
        return header;
    }

    public String name() {
        return header.name();
    }

    public Target target() {
        return header.target();
    }

    public boolean isEntry() {
        return header.isEntry();
    }

    public int waveSize() {
        return header.waveSize();
    }

    /** Such as {@code next_free_vgpr}; empty for a function. */
    public Map<String, Long> descriptor() {
        return header.descriptor();
    }

    /** From its label up to the next kernel's, with every directive between. */
    public List<Statement> statements() {
        return statements;
    }

    public ControlFlow flow() {
        return flow;
    }
}
