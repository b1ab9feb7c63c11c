package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.code.CodeLine;
import java.util.List;
import java.util.Locale;

/** The smallest thing that has a cost: an instruction, or the records of one category that have no address. */
public sealed interface Spot {
    Cost cost();

    /** The name of its class of instructions. */
    String className();

    /** Whether it is a wave's draining at {@code s_endpgm}, which is no hotspot. */
    boolean isDrain();

    /** Whether its stall is time spent in a wait, a nop or a barrier, rather than held up by the hardware. */
    boolean isWait();

    String text();

    /** Innermost first; empty if unknown. */
    List<SourceFrame> inlineStack();

    /** An instruction that ran. {@code codeObject} is the id that its code had. */
    record Instruction(Code code, long codeObject, CodeLine line, Cost cost) implements Spot {
        @Override
        public String className() {
            return switch (line.kind()) {
                case BUFFER, IMAGE, GLOBAL, SCRATCH, TENSOR -> "vmem";
                case LDS_DIRECT -> "lds";
                case CONDITIONAL_BRANCH, JUMP, CALL -> "branch";
                default -> line.kind().name().toLowerCase(Locale.ROOT);
            };
        }

        @Override
        public boolean isDrain() {
            return line.kind() == Kind.END;
        }

        @Override
        public boolean isWait() {
            return switch (line.kind()) {
                case WAIT, NOP, BARRIER, HINT, CONTROL -> true;
                default -> false;
            };
        }

        @Override
        public String text() {
            return line.text();
        }

        @Override
        public List<SourceFrame> inlineStack() {
            return code.inlineStack(line.address());
        }
    }

    /** Records of which only the category is known. */
    record Unresolved(Category category, boolean isDrain, Cost cost) implements Spot {
        @Override
        public String className() {
            return switch (category) {
                case NONE -> "unfinished";
                case JUMP, NEXT -> "branch";
                case IMMED -> "immediate";
                case MESSAGE -> isDrain ? "end" : "message";
                default -> category.name().toLowerCase(Locale.ROOT);
            };
        }

        @Override
        public boolean isWait() {
            return category == Category.IMMED;
        }

        @Override
        public String text() {
            return "(no address: " + (category == Category.NEXT ? "branch not taken" : className()) + ")";
        }

        @Override
        public List<SourceFrame> inlineStack() {
            return List.of();
        }
    }
}
