package dev.wavesmith.analysis.flow;

import dev.wavesmith.codeobject.DescriptorField;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.timing.Cost;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction in its {@link Routine}. */
public final class Step {
    private final Routine routine;
    private final int index;
    private final CodeLine line;
    private final Instruction instruction;
    private final Cost cost;

    @Nullable
    CodeLoop loop;

    @Nullable
    Step producer;

    Step(Routine routine, int index, CodeLine line, Instruction instruction, Cost cost) {
        this.routine = routine;
        this.index = index;
        this.line = line;
        this.instruction = instruction;
        this.cost = cost;
    }

    public Routine routine() {
        return routine;
    }

    /** Its place in {@link Routine#steps}. */
    public int index() {
        return index;
    }

    public CodeLine line() {
        return line;
    }

    public long address() {
        return line.address();
    }

    public Kind kind() {
        return line.kind();
    }

    public Instruction instruction() {
        return instruction;
    }

    public Cost cost() {
        return cost;
    }

    /** The innermost loop that holds it. */
    public @Nullable CodeLoop loop() {
        return loop;
    }

    public boolean isHeader() {
        return loop != null && loop.header().equals(this);
    }

    /** The nearest ALU instruction whose result it reads, if that is near enough to hold it up. */
    public @Nullable Step producer() {
        return producer;
    }

    /** Innermost first; empty if unknown. */
    public List<SourceFrame> inlineStack() {
        return routine.code().inlineStack(line.address());
    }

    /** Whether it reads or writes the wave's private memory, where spilled registers and stack objects live. */
    public boolean usesScratch() {
        // Before scratch instructions, compilers kept the private segment's buffer resource in s[0:3].
        return kind() == Kind.SCRATCH
                || (kind() == Kind.BUFFER
                        && line.text().contains(", off, s[0:3], ")
                        && routine.code()
                                .codeObject()
                                .flatMap(object -> object.kernelAt(routine.root()))
                                .map(kernel -> kernel.descriptor().get(DescriptorField.PRIVATE_SEGMENT_FIXED_SIZE) > 0)
                                .orElse(!routine.isEntry()));
    }
}
