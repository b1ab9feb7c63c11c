package dev.wavesmith.isa.program;

import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Implicit;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Operand.Register;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The registers that an instruction reads and writes, from its operands and the facts about its opcode. */
final class Accesses {
    private static final int[] EMPTY = {};
    private static final Accesses NONE = new Accesses(EMPTY, EMPTY);
    private static final Implicit[] IMPLICITS = Implicit.values();

    final int[] reads;
    final int[] writes;

    private Accesses(int[] reads, int[] writes) {
        this.reads = reads;
        this.writes = writes;
    }

    static Accesses of(Instruction instruction) {
        if (instruction.isOpaque()) return NONE;
        Collector collector = new Collector(instruction.waveSize(), instruction.banks());
        collector.add(instruction, 0);
        Instruction second = instruction.dual();
        if (second != null) collector.add(second, instruction.operands().size());
        return new Accesses(collector.reads.toArray(), collector.writes.toArray());
    }

    private static final class Collector {
        final Ints reads = new Ints();
        final Ints writes = new Ints();
        private final int maskDwords;
        private final int banks;

        Collector(int waveSize, int banks) {
            this.maskDwords = waveSize / Integer.SIZE;
            this.banks = banks;
        }

        void add(Instruction instruction, int firstOperand) {
            Form form = instruction.form();
            List<Operand> operands = instruction.operands();
            for (int i = 0; i < operands.size(); i++) {
                Slot slot = i < form.slots().size() ? form.slots().get(i) : null;
                int operand = Math.min(firstOperand + i, Access.IMPLICIT - 1);
                if (operands.get(i) instanceof Register register) {
                    add(instruction, register, slot, use(instruction, slot, i), operand);
                } else if (operands.get(i) instanceof Operand.RegisterList list) {
                    for (Register register : list.registers()) add(instruction, register, slot, Slot.Use.READ, operand);
                }
            }
            addImplicit(form.reads(), reads);
            addImplicit(form.writes(), writes);
            if (!form.transfersLds() && instruction.transfersLds()) reads.addNew(implicit(Implicit.M0));
        }

        private void add(
                Instruction instruction, Register register, @Nullable Slot slot, Slot.@Nullable Use use, int operand) {
            if (use == null) return;
            int first = VgprBanks.logical(register, slot == null ? Slot.NO_BANK : slot.bankField(), banks);
            int access = Access.of(first, register.count(), register.half(), operand);
            if (use == Slot.Use.READ || use == Slot.Use.READ_WRITE) reads.add(access);
            if (use == Slot.Use.READ) return;
            boolean merges = use == Slot.Use.MERGE
                    || register.half() != Half.WHOLE
                    || (Registers.isVector(first) && keepsOldBits(instruction));
            writes.add(merges ? Access.merging(access) : access);
        }

        /** Null for the data operand that old syntax gives a load to LDS, which the hardware ignores. */
        private static Slot.@Nullable Use use(Instruction instruction, @Nullable Slot slot, int index) {
            int destinations = instruction.annotations().ir().destinations();
            if (destinations != Annotations.UNSET) {
                if (index >= destinations) return Slot.Use.READ;
                return slot != null && slot.isWritten() ? slot.use() : Slot.Use.WRITE;
            }
            if (slot == null) return Slot.Use.READ;
            return slot.isWritten() && instruction.transfersLds() ? null : slot.use();
        }

        private static boolean keepsOldBits(Instruction instruction) {
            Opcode opcode = instruction.opcode();
            if (opcode.has(Trait.HALF_RESULT) || opcode.has(Trait.BYTE_RESULT)) return true;
            if (instruction.modifiers().isEmpty()) return false;
            Modifier part = instruction.modifier("dst_sel");
            return instruction.isDpp() || (part != null && !part.valueText().equals("DWORD"));
        }

        private void addImplicit(Set<Implicit> registers, Ints accesses) {
            if (registers.isEmpty()) return;
            for (Implicit register : IMPLICITS) {
                if (registers.contains(register)) accesses.addNew(implicit(register));
            }
        }

        private int implicit(Implicit register) {
            int first = switch (register) {
                case EXEC -> Registers.EXEC_LO;
                case VCC -> Registers.VCC_LO;
                case SCC -> Registers.SCC;
                case M0 -> Registers.M0;
                case MODE -> Registers.MODE;
            };
            boolean isMask = register == Implicit.EXEC || register == Implicit.VCC;
            return Access.of(first, isMask ? maskDwords : 1, Half.WHOLE, Access.IMPLICIT);
        }
    }

    private static final class Ints {
        private int[] values = new int[6];
        private int size;

        void add(int value) {
            if (size == values.length) values = Arrays.copyOf(values, 2 * size);
            values[size++] = value;
        }

        void addNew(int value) {
            for (int i = 0; i < size; i++) {
                if (values[i] == value) return;
            }
            add(value);
        }

        int[] toArray() {
            return size == 0 ? EMPTY : Arrays.copyOf(values, size);
        }
    }
}
