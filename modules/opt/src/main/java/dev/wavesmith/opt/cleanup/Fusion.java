package dev.wavesmith.opt.cleanup;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.pass.Instructions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The algebra of the peepholes: what one instruction does the work of two, for f32 and for f16. */
final class Fusion {
    private static final Set<Double> INLINE = Set.of(0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0);
    private static final int LARGEST_INLINE_INTEGER = 64;
    private static final int SMALLEST_INLINE_INTEGER = -16;

    private final Target target;
    private final Instruction consumer;
    private final boolean isHalf;

    private Fusion(Target target, Instruction consumer) {
        this.target = target;
        this.consumer = consumer;
        this.isHalf = consumer.opcode().mnemonic().endsWith("16");
    }

    /** Whether it is a move, sum, product or fused multiply-add without modifiers. */
    static boolean takesPart(Instruction instruction) {
        if (!instruction.is(Kind.VALU)
                || instruction.dual() != null
                || !instruction.modifiers().isEmpty()) return false;
        if (!Instructions.isEditable(instruction)) return false;
        int sources = switch (instruction.opcode().mnemonic()) {
            case "v_mov_b32" -> 1;
            case "v_add_f32", "v_add_f16", "v_mul_f32", "v_mul_f16" -> 2;
            case "v_fma_f32", "v_fma_f16" -> 3;
            default -> 0;
        };
        return sources > 0
                && instruction.operands().size() == sources + 1
                && instruction.operands().stream().allMatch(Fusion::isSimple);
    }

    private static boolean isSimple(Operand operand) {
        return operand instanceof Constant || (operand instanceof Register register && register.sourceModifiers() == 0);
    }

    /** Null if no pattern fits, or the target cannot encode the result. The consumer's operand {@code via} is the link. */
    static @Nullable Instruction of(Instruction producer, Instruction consumer, int via, Target target) {
        if (consumer.is("v_mov_b32") || via > 2) return null;
        Fusion fusion = new Fusion(target, consumer);
        Operand other = consumer.operands().get(3 - via);
        if (producer.is("v_mov_b32")) return fusion.forwarded(producer, other);
        boolean isSameType = producer.opcode().mnemonic().endsWith("16") == fusion.isHalf;
        return isSameType && other instanceof Constant constant
                ? fusion.folded(producer, fusion.value(constant))
                : null;
    }

    private @Nullable Instruction forwarded(Instruction move, Operand other) {
        Operand source = move.operands().get(1);
        // A 16-bit result keeps the other half of what the move wrote, and reads a constant in another way.
        if (isHalf && (source instanceof Constant || Access.overlap(move.writes(), consumer.writes()))) return null;
        return operation(consumer).equals("fma") ? null : build(operation(consumer), other, source);
    }

    private @Nullable Instruction folded(Instruction producer, double outer) {
        List<Operand> sources =
                producer.operands().subList(1, producer.operands().size());
        int place = sources.size() == 3 ? 2 : sources.getFirst() instanceof Constant ? 0 : 1;
        if (!(sources.get(place) instanceof Constant constant)) return null;
        double inner = value(constant);
        Operand x = sources.get(place == 0 ? 1 : 0);
        return switch (operation(producer) + " " + operation(consumer)) {
            case "fma add" -> build("fma", x, sources.get(1), constant(inner + outer));
            case "mul mul" -> build("mul", constant(inner * outer), x);
            case "mul fma" ->
                build("fma", constant(inner * outer), x, consumer.operands().get(3));
            case "add mul" -> build("fma", constant(outer), x, constant(inner * outer));
            default -> null;
        };
    }

    private static String operation(Instruction instruction) {
        return instruction.opcode().mnemonic().substring("v_".length(), "v_add".length());
    }

    private double value(Constant constant) {
        if (constant.isFloat()) return rounded(Double.longBitsToDouble(constant.value()));
        return isHalf ? Float.float16ToFloat((short) constant.value()) : Float.intBitsToFloat((int) constant.value());
    }

    private float rounded(double value) {
        return isHalf ? Float.float16ToFloat(Float.floatToFloat16((float) value)) : (float) value;
    }

    /** Null if folding would overflow or underflow where the two steps need not. */
    private @Nullable Constant constant(double exact) {
        float value = rounded(exact);
        float least = isHalf ? 0x1p-14f : Float.MIN_NORMAL;
        if (!Float.isFinite(value) || (exact != 0 && Math.abs(value) < least)) return null;
        return Constant.ofFloat(value, Double.toString(value).replace('E', 'e'));
    }

    private @Nullable Instruction build(String operation, @Nullable Operand... sources) {
        List<Operand> operands = new ArrayList<>(List.of(consumer.operands().getFirst()));
        for (Operand source : sources) {
            if (source == null) return null;
            operands.add(source);
        }
        // The short encoding wants a VGPR second.
        if (!isVgpr(operands.get(2))) Collections.swap(operands, 1, 2);
        // On gfx9 the 16-bit opcodes differ in what they do to the other half.
        boolean isGfx9 = target.generation() == Generation.GFX9;
        if (!isEncodable(operands, isGfx9) || (isGfx9 && isHalf && !operation.equals(operation(consumer)))) return null;
        String mnemonic = "v_" + operation + (isHalf ? "_f16" : "_f32");
        return Instruction.of(target, mnemonic, operands.toArray(Operand[]::new))
                .withAnnotations(consumer.annotations())
                .replacing(consumer);
    }

    /** SGPRs and literals share a bus with one place on gfx9 and two later; gfx9's long encoding holds no literal. */
    private boolean isEncodable(List<Operand> operands, boolean isGfx9) {
        long literals = operands.stream().filter(this::isLiteral).distinct().count();
        long scalars = operands.stream()
                .filter(each -> each instanceof Register && !isVgpr(each))
                .distinct()
                .count();
        boolean isLong = operands.size() > 3 || !isVgpr(operands.get(2));
        return literals <= (isGfx9 && isLong ? 0 : 1) && literals + scalars <= (isGfx9 ? 1 : 2);
    }

    private boolean isLiteral(Operand operand) {
        if (!(operand instanceof Constant constant) || INLINE.contains(value(constant))) return false;
        return constant.isFloat()
                || constant.value() < SMALLEST_INLINE_INTEGER
                || constant.value() > LARGEST_INLINE_INTEGER;
    }

    private static boolean isVgpr(Operand operand) {
        return operand instanceof Register register && Registers.isVgpr(register.first());
    }
}
