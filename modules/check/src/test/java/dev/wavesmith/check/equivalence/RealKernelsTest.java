package dev.wavesmith.check.equivalence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.testkit.Corpus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded rewrites of the corpus's kernels, which are right or wrong by construction. */
class RealKernelsTest {
    private static final int MUTANTS = Integer.getInteger("wavesmith.rounds", 25);

    /** A wrong rewrite moves an instruction to just behind a later one that it must precede, or drops it. */
    enum Fault {
        SWAPPED_DEPENDENT(RealKernelsTest::feeds),
        DROPPED_WRITE(RealKernelsTest::feeds),
        ACROSS_EXEC((first, second) -> first.reads(Registers.EXEC_LO) && second.writes(Registers.EXEC_LO)),
        ACROSS_BARRIER((first, second) -> first.is(Kind.LDS) && accesses(first) && second.is(Kind.BARRIER)),
        ACROSS_STORE((first, second) -> accesses(first)
                && second.has(Trait.STORE)
                && first.opcode().kind() == second.opcode().kind()
                && !shareLdsAddress(first, second));

        @SuppressWarnings("ImmutableEnumChecker")
        final BiPredicate<Instruction, Instruction> applies;

        Fault(BiPredicate<Instruction, Instruction> applies) {
            this.applies = applies;
        }
    }

    private final Random random = new Random(11);

    @Test
    void shuffledIndependentInstructionsWithoutWaitsAreTheSame() {
        for (Path file : Corpus.kernels()) {
            Kernel original = read(file);
            List<Statement> body = new ArrayList<>(original.statements());
            body.removeIf(statement ->
                    statement instanceof Instruction i && (i.is(Kind.WAIT) || i.is(Kind.NOP) || i.is(Kind.HINT)));
            int swaps = 0;
            for (int tries = body.size() * 20; tries > 0; tries--) {
                int at = 1 + random.nextInt(body.size() - 2);
                if (body.get(at) instanceof Instruction first
                        && body.get(at + 1) instanceof Instruction second
                        && commute(first, second)) {
                    Collections.swap(body, at, at + 1);
                    swaps++;
                }
            }

            assertThat(swaps).isGreaterThan(original.flow().code().length);
            assertThat(Equivalence.compare(original, original.with(body)).discrepancies())
                    .as("%s", file)
                    .isEmpty();
        }
    }

    /** Only compiler output serves here, as generators leave dead code, where anything is right. */
    @ParameterizedTest
    @EnumSource
    void wrongRewritesAreRefused(Fault fault) {
        int tried = 0;
        for (Path file : Corpus.kernels()) {
            if (file.toString().contains("tensile")) continue;
            Kernel original = read(file);
            List<int[]> sites = sites(original.flow(), fault);
            Collections.shuffle(sites, random);
            for (int[] site : sites.subList(0, Math.min(sites.size(), MUTANTS))) {
                List<Statement> body = new ArrayList<>(original.statements());
                Statement moved = body.remove(original.flow().statementIndex(site[0]));
                if (fault != Fault.DROPPED_WRITE) body.add(original.flow().statementIndex(site[1]), moved);

                Comparison comparison = Equivalence.compare(original, original.with(body));

                assertThat(comparison.verdict())
                        .as("%s: %s", moved.location(), moved)
                        .isNotEqualTo(Verdict.SAME);
                tried++;
            }
        }
        assertThat(tried).isGreaterThan(20);
    }

    /** Each instruction with the nearest later one in its block that the fault applies to. */
    private static List<int[]> sites(ControlFlow flow, Fault fault) {
        List<int[]> sites = new ArrayList<>();
        Instruction[] code = flow.code();
        for (int first = 0; first < code.length; first++) {
            int end = Math.min(flow.end(flow.blockOf(first)), first + 30);
            for (int second = first + 1; second < end && isPlainOrFence(code[first], code[second]); second++) {
                if (fault.applies.test(code[first], code[second])) {
                    sites.add(new int[] {first, second});
                    break;
                }
                if (Access.overlap(code[first].writes(), code[second].writes())) break;
            }
        }
        return sites;
    }

    private static boolean isPlainOrFence(Instruction first, Instruction second) {
        return isPlain(first) && !second.isOpaque() && !second.opcode().kind().transfersControl();
    }

    private static boolean feeds(Instruction first, Instruction second) {
        return Access.overlap(first.writes(), second.reads());
    }

    /** Their offsets may then keep them apart, which {@link LanesTest} tries. */
    private static boolean shareLdsAddress(Instruction first, Instruction second) {
        return first.is(Kind.LDS) && Objects.equals(first.operand(Slot.Role.VADDR), second.operand(Slot.Role.VADDR));
    }

    private static boolean accesses(Instruction instruction) {
        return instruction.has(Trait.LOAD) || instruction.has(Trait.STORE);
    }

    private static boolean isPlain(Instruction instruction) {
        if (instruction.isOpaque() || instruction.has(Trait.EFFECTS) || instruction.is("v_nop")) return false;
        return !instruction.opcode().kind().transfersControl()
                && instruction.symbol() == null
                && !instruction.mnemonic().contains("pc_");
    }

    private static boolean commute(Instruction first, Instruction second) {
        boolean mayAlias = accesses(first) && accesses(second) && (first.has(Trait.STORE) || second.has(Trait.STORE));
        return isPlain(first)
                && isPlain(second)
                && !mayAlias
                && !feeds(first, second)
                && !feeds(second, first)
                && !Access.overlap(first.writes(), second.writes());
    }

    private static Kernel read(Path file) {
        return Assembly.read(file, Target.named(file.getParent().getFileName().toString()))
                .kernels()
                .getFirst();
    }
}
