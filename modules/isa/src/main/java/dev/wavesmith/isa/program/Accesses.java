package dev.wavesmith.isa.program;

import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Implicit;
import dev.wavesmith.isa.Kind;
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
    private static final Accesses NONE = new Accesses(new int[0], new int[0]);
    private static final Implicit[] IMPLICITS = Implicit.values();
    private static final int RECENT_BITS = 14;
    /**
     * Code uses the same registers over and over, and sharing their lists keeps a large file from filling the heap. The
     * entries are immutable, so threads may race for a place.
     */
    private static final @Nullable Accesses[] RECENT = new Accesses[1 << RECENT_BITS];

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
        int place = collector.hash >>> (Integer.SIZE - RECENT_BITS);
        Accesses known = RECENT[place];
        if (known == null || !collector.matches(known)) {
            known = collector.build();
            RECENT[place] = known;
        }
        return known;
    }

    private static final class Collector {
        /** Marks the writes among {@link #found}. */
        private static final int WRITE = Integer.MIN_VALUE;

        private static final int GOLDEN_RATIO = 0x9e3779b9;

        int hash;
        private int[] found = new int[8];
        private int size;
        private int writeCount;
        private final int maskDwords;
        private final int banks;

        Collector(int waveSize, int banks) {
            this.maskDwords = waveSize / Integer.SIZE;
            this.banks = banks;
        }

        void add(Instruction instruction, int firstOperand) {
            Form form = instruction.form();
            List<Operand> operands = instruction.operands();
            List<Slot> slots = form.slots();
            for (int i = 0, count = operands.size(); i < count; i++) {
                Slot slot = i < slots.size() ? slots.get(i) : null;
                Operand value = operands.get(i);
                int operand = Math.min(firstOperand + i, Access.IMPLICIT - 1);
                if (value instanceof Register register) {
                    add(instruction, register, slot, use(instruction, slot, i), operand);
                } else if (value instanceof Operand.RegisterList list) {
                    for (Register register : list.registers()) add(instruction, register, slot, Slot.Use.READ, operand);
                }
            }
            addImplicit(form.reads(), 0);
            addImplicit(form.writes(), WRITE);
            if (!form.transfersLds() && transfersLds(instruction)) addNew(implicit(Implicit.M0));
        }

        private void add(
                Instruction instruction, Register register, @Nullable Slot slot, Slot.@Nullable Use use, int operand) {
            if (use == null) return;
            int first = VgprBanks.logical(register, slot == null ? Slot.NO_BANK : slot.bankField(), banks);
            int access = Access.of(first, register.count(), register.half(), operand);
            if (use == Slot.Use.READ || use == Slot.Use.READ_WRITE) append(access);
            if (use == Slot.Use.READ) return;
            boolean merges = use == Slot.Use.MERGE
                    || register.half() != Half.WHOLE
                    || (Registers.isVector(first) && keepsOldBits(instruction));
            append(WRITE | (merges ? Access.merging(access) : access));
        }

        /** Null for the data operand that old syntax gives a load to LDS, which the hardware ignores. */
        private static Slot.@Nullable Use use(Instruction instruction, @Nullable Slot slot, int index) {
            int destinations = instruction.annotations().ir().destinations();
            if (destinations != Annotations.UNSET) {
                if (index >= destinations) return Slot.Use.READ;
                return slot != null && slot.isWritten() ? slot.use() : Slot.Use.WRITE;
            }
            if (slot == null) return Slot.Use.READ;
            // An image atomic has one form, whether or not it returns.
            if (instruction.is(Kind.IMAGE) && instruction.has(Trait.ATOMIC) && !instruction.asksForOldValue())
                return Slot.Use.READ;
            return slot.isWritten() && transfersLds(instruction) ? null : slot.use();
        }

        private static boolean transfersLds(Instruction instruction) {
            return instruction.opcode().kind().isMemory() && instruction.transfersLds();
        }

        private static boolean keepsOldBits(Instruction instruction) {
            Opcode opcode = instruction.opcode();
            if (opcode.has(Trait.HALF_RESULT) || opcode.has(Trait.BYTE_RESULT)) return true;
            if (instruction.modifiers().isEmpty()) return false;
            Modifier part = instruction.modifier("dst_sel");
            return instruction.isDpp() || (part != null && !part.valueText().equals("DWORD"));
        }

        private void addImplicit(Set<Implicit> registers, int mark) {
            for (int i = 0, left = registers.size(); left > 0; i++) {
                if (!registers.contains(IMPLICITS[i])) continue;
                addNew(mark | implicit(IMPLICITS[i]));
                left--;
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

        private void addNew(int access) {
            for (int i = 0; i < size; i++) {
                if (found[i] == access) return;
            }
            append(access);
        }

        private void append(int access) {
            if (size == found.length) found = Arrays.copyOf(found, 2 * size);
            found[size++] = access;
            if (access < 0) writeCount++;
            hash = (Integer.rotateLeft(hash, Byte.SIZE) + access) * GOLDEN_RATIO;
        }

        boolean matches(Accesses known) {
            if (known.writes.length != writeCount || known.reads.length != size - writeCount) return false;
            for (int i = 0, read = 0, write = 0; i < size; i++) {
                if (found[i] != (found[i] < 0 ? WRITE | known.writes[write++] : known.reads[read++])) return false;
            }
            return true;
        }

        Accesses build() {
            int[] reads = new int[size - writeCount];
            int[] writes = new int[writeCount];
            for (int i = 0, read = 0, write = 0; i < size; i++) {
                if (found[i] < 0) writes[write++] = found[i] & ~WRITE;
                else reads[read++] = found[i];
            }
            return new Accesses(reads, writes);
        }
    }
}
