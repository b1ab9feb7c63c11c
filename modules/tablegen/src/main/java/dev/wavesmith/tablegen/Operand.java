package dev.wavesmith.tablegen;

import dev.wavesmith.isa.Slot.Accepts;
import dev.wavesmith.isa.Slot.Role;
import dev.wavesmith.isa.Slot.Use;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One operand of a variant, or of several variants folded together. */
record Operand(Role role, Use use, Set<Accepts> accepts, Set<Integer> widths) {
    static Operand of(String name, Use use, Def type) {
        if (name.equals("off")) return new Operand(Role.IMM, use, Set.of(Accepts.OFF), Set.of());
        if (name.equals("m0")) return new Operand(Role.SRC0, use, Set.of(Accepts.SGPR), Set.of(1));
        Def registers = type.isA("RegisterOperand") ? type.def("RegClass") : type;
        if (!registers.isA("SIRegisterClassLike"))
            return new Operand(Role.IMM, use, Set.of(Accepts.CONSTANT), Set.of());
        Set<Accepts> accepts = EnumSet.noneOf(Accepts.class);
        if (registers.is("HasVGPR")) accepts.add(Accepts.VGPR);
        if (registers.is("HasAGPR")) accepts.add(Accepts.AGPR);
        if (registers.is("HasSGPR")) accepts.add(Accepts.SGPR);
        if (type.text("OperandType").matches("OPERAND_REG_(IMM|INLINE).*")) accepts.add(Accepts.CONSTANT);
        boolean laneMask = registers.name().matches("SReg_1(_.*)?");
        Set<Integer> widths = laneMask ? Set.of() : Set.of(Math.ceilDiv(bits(registers), Integer.SIZE));
        return new Operand(role(name, accepts), use, accepts, widths);
    }

    /** A class gives its size, or leaves it to its types, or stands for another class in each hardware mode. */
    private static int bits(Def registers) {
        if (registers.is("Size")) return registers.number("Size");
        return bits(registers
                .defs(registers.isA("RegClassByHwMode") ? "Objects" : "RegTypes")
                .getFirst());
    }

    private static Role role(String name, Set<Accepts> accepts) {
        // The halves of a dual instruction end their names in X and Y.
        return switch (name.replaceAll("[XY]$", "")) {
            case "vdst" -> accepts.contains(Accepts.SGPR) ? Role.SDST : Role.VDST;
            case "vsrc" -> Role.SRC0;
            case "vsrc1" -> Role.SRC1;
            case "vsrc2" -> Role.SRC2;
            case "addr", "vaddr0", "vaddr1", "vaddr2", "vaddr3" ->
                accepts.contains(Accepts.SGPR) ? Role.RSRC : Role.VADDR;
            case "srsrc" -> Role.RSRC;
            case "ssamp" -> Role.SAMP;
            case "scale_src0", "scale_src1" -> Role.SCALE;
            case "idx" -> Role.INDEX;
            case String other -> Role.valueOf(other.toUpperCase(Locale.ROOT));
        };
    }

    /** Also accepts what {@code other} does. A keyword or number takes on the role of a register in its place. */
    Operand widen(Operand other) {
        Set<Accepts> allAccepts = EnumSet.noneOf(Accepts.class);
        allAccepts.addAll(accepts);
        allAccepts.addAll(other.accepts);
        Set<Integer> allWidths = new TreeSet<>(widths);
        allWidths.addAll(other.widths);
        Operand named = role == Role.IMM ? other : this;
        return new Operand(named.role, named.use, allAccepts, allWidths);
    }

    /** Takes the stronger use, where variants differ in whether they keep part of the destination. */
    Operand fold(Operand other) {
        Operand wide = widen(other);
        return new Operand(wide.role, use.compareTo(other.use) > 0 ? use : other.use, wide.accepts, wide.widths);
    }

    String text() {
        return role.name().toLowerCase(Locale.ROOT)
                + use.sign()
                + accepts.stream()
                        .sorted()
                        .map(each -> String.valueOf(each.letter()))
                        .collect(Collectors.joining())
                + widths.stream().sorted().map(String::valueOf).collect(Collectors.joining("/"));
    }
}
