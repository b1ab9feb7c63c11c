package dev.wavesmith.isa.waits;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns instructions into the {@link Wait} that they perform, and back. */
public final class WaitCodec {
    /** The bits of a wait's immediate that hold one counter's limit. They need not be adjacent. */
    private record Field(Counter counter, int mask) {}

    private static final List<Field> GFX9_WAITCNT =
            List.of(new Field(Counter.LOAD, 0xc00f), new Field(Counter.EXP, 0x70), new Field(Counter.DS, 0xf00));
    private static final List<Field> GFX10_WAITCNT =
            List.of(new Field(Counter.LOAD, 0xc00f), new Field(Counter.EXP, 0x70), new Field(Counter.DS, 0x3f00));
    private static final List<Field> GFX11_WAITCNT =
            List.of(new Field(Counter.LOAD, 0xfc00), new Field(Counter.EXP, 0x7), new Field(Counter.DS, 0x3f0));
    private static final List<Field> WAIT_ALU = List.of(
            new Field(Counter.HOLD_CNT, 0x80),
            new Field(Counter.SA_SDST, 0x1),
            new Field(Counter.VA_VDST, 0xf000),
            new Field(Counter.VA_SDST, 0xe00),
            new Field(Counter.VA_SSRC, 0x100),
            new Field(Counter.VA_VCC, 0x2),
            new Field(Counter.VM_VSRC, 0x1c));
    private static final Field PAIRED_DS = new Field(Counter.DS, 0x3f);
    private static final List<Field> LOAD_AND_DS = List.of(new Field(Counter.LOAD, 0x3f00), PAIRED_DS);
    private static final List<Field> STORE_AND_DS = List.of(new Field(Counter.STORE, 0x3f00), PAIRED_DS);

    /** The instructions whose whole immediate is one counter's limit. */
    private static final Map<String, Counter> SINGLE = Map.ofEntries(
            Map.entry("s_waitcnt_vmcnt", Counter.LOAD),
            Map.entry("s_waitcnt_vscnt", Counter.STORE),
            Map.entry("s_waitcnt_expcnt", Counter.EXP),
            Map.entry("s_waitcnt_lgkmcnt", Counter.DS),
            Map.entry("s_wait_loadcnt", Counter.LOAD),
            Map.entry("s_wait_storecnt", Counter.STORE),
            Map.entry("s_wait_samplecnt", Counter.SAMPLE),
            Map.entry("s_wait_bvhcnt", Counter.BVH),
            Map.entry("s_wait_expcnt", Counter.EXP),
            Map.entry("s_wait_dscnt", Counter.DS),
            Map.entry("s_wait_kmcnt", Counter.KM),
            Map.entry("s_wait_xcnt", Counter.X),
            Map.entry("s_wait_asynccnt", Counter.ASYNC),
            Map.entry("s_wait_tensorcnt", Counter.TENSOR));

    private static final String SATURATING_SUFFIX = "_sat";

    private WaitCodec() {}

    /**
     * What an instruction waits for: a wait instruction, or one with a wait of its own such as {@code wait_exp:0}. A
     * limit that is not a known number counts as no wait.
     */
    public static Wait decode(Instruction instruction, Generation generation) {
        if (instruction.isOpaque()) return Wait.NONE;
        if (!instruction.is(Kind.WAIT)) return builtIn(instruction, generation);
        String name = instruction.opcode().mnemonic();
        return switch (name) {
            case "s_waitcnt" ->
                generation.atLeast(Generation.GFX12)
                        ? idle(generation)
                        : fields(instruction, waitcnt(generation), generation);
            case "s_wait_idle" -> idle(generation);
            case "s_wait_alu", "s_waitcnt_depctr" -> fields(instruction, WAIT_ALU, generation);
            case "s_wait_loadcnt_dscnt" -> fields(instruction, LOAD_AND_DS, generation);
            case "s_wait_storecnt_dscnt" -> fields(instruction, STORE_AND_DS, generation);
            default -> {
                Counter counter = SINGLE.get(name);
                // Before gfx12 the limit is a sum of a register and the immediate.
                boolean addsRegister = !instruction.operands().isEmpty()
                        && instruction.operands().getFirst() instanceof Operand.Register;
                if (counter == null || addsRegister) yield Wait.NONE;
                long limit =
                        instruction.constant(Math.max(instruction.operands().size() - 1, 0), Wait.NO_LIMIT);
                yield limited(Wait.NONE, counter, limit, generation);
            }
        };
    }

    /** The fewest instructions that perform a wait, as LLVM would print them. */
    public static List<Instruction> encode(Wait wait, Target target) {
        Generation generation = target.generation();
        List<Instruction> code = new ArrayList<>();
        if (generation.atLeast(Generation.GFX12)) {
            encodeSplit(wait, target, code);
        } else {
            addNamed("s_waitcnt", waitcnt(generation), wait, target, code);
            if (wait.has(Counter.STORE)) {
                Operand limit = Operand.Constant.hex(wait.limit(Counter.STORE));
                code.add(Instruction.of(target, "s_waitcnt_vscnt", new Operand.Keyword("null"), limit));
            }
        }
        addNamed(
                generation.atLeast(Generation.GFX12) ? "s_wait_alu" : "s_waitcnt_depctr", WAIT_ALU, wait, target, code);
        return code;
    }

    private static void encodeSplit(Wait wait, Target target, List<Instruction> code) {
        Wait rest = wait;
        for (List<Field> pair : List.of(LOAD_AND_DS, STORE_AND_DS)) {
            Field other = pair.getFirst();
            if (!rest.has(Counter.DS) || !rest.has(other.counter())) continue;
            int immediate = Integer.expand(rest.limit(other.counter()), other.mask()) | rest.limit(Counter.DS);
            String name = "s_wait_" + other.counter().label(target.generation()) + "_dscnt";
            code.add(Instruction.of(target, name, Operand.Constant.hex(immediate)));
            rest = rest.with(Counter.DS, Wait.NO_LIMIT).with(other.counter(), Wait.NO_LIMIT);
        }
        for (Counter counter : rest.counters()) {
            if (counter.isAlu()) continue;
            String name = "s_wait_" + counter.label(target.generation());
            code.add(Instruction.of(target, name, Operand.Constant.hex(rest.limit(counter))));
        }
    }

    private static void addNamed(
            String mnemonic, List<Field> fields, Wait wait, Target target, List<Instruction> code) {
        List<Modifier> named = new ArrayList<>();
        for (Field field : fields) {
            Counter counter = field.counter();
            if (wait.has(counter))
                named.add(Modifier.field(fieldName(counter, target.generation()), wait.limit(counter)));
        }
        if (!named.isEmpty()) code.add(Instruction.of(target, mnemonic).withModifiers(named));
    }

    private static Wait fields(Instruction instruction, List<Field> fields, Generation generation) {
        int immediate = (int) instruction.constant(0, -1);
        Wait wait = Wait.NONE;
        for (Field field : fields) {
            long limit = Integer.compress(immediate, field.mask());
            if (!instruction.modifiers().isEmpty()) {
                Modifier named = named(instruction, fieldName(field.counter(), generation));
                if (named != null && named.text() == null) limit = named.value();
            }
            wait = limited(wait, field.counter(), limit, generation);
        }
        return wait;
    }

    private static @Nullable Modifier named(Instruction instruction, String field) {
        for (Modifier modifier : instruction.modifiers()) {
            String name = modifier.name();
            if (name.startsWith(field) && (name.equals(field) || name.equals(field + SATURATING_SUFFIX)))
                return modifier;
        }
        return null;
    }

    /** The assembler takes a missing field as 0. */
    private static Wait builtIn(Instruction instruction, Generation generation) {
        Encoding encoding = instruction.opcode().encoding();
        if (encoding == Encoding.VINTERP)
            return limited(Wait.NONE, Counter.EXP, instruction.modifier("wait_exp", 0), generation);
        if (encoding != Encoding.LDSDIR) return Wait.NONE;
        if (generation == Generation.GFX11)
            return limited(Wait.NONE, Counter.VA_VDST, instruction.modifier("wait_vdst", 0), generation);
        Wait wait = limited(Wait.NONE, Counter.VA_VDST, instruction.modifier("wait_va_vdst", 0), generation);
        return instruction.modifier("wait_vm_vsrc", 0) == 0 ? wait.with(Counter.VM_VSRC, 0) : wait;
    }

    private static Wait idle(Generation generation) {
        Wait wait = Wait.NONE;
        for (Counter counter : Counter.ALL) wait = limited(wait, counter, 0, generation);
        return wait;
    }

    private static Wait limited(Wait wait, Counter counter, long limit, Generation generation) {
        return limit >= 0 && limit < counter.capacity(generation) ? wait.with(counter, (int) limit) : wait;
    }

    private static List<Field> waitcnt(Generation generation) {
        return switch (generation) {
            case GFX9 -> GFX9_WAITCNT;
            case GFX10 -> GFX10_WAITCNT;
            default -> GFX11_WAITCNT;
        };
    }

    private static String fieldName(Counter counter, Generation generation) {
        return counter.isAlu() ? counter.depctrLabel : counter.label(generation);
    }
}
