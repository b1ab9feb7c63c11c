package dev.wavesmith.llvmir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrModuleTest {
    /** Legal, but not as LLVM would print it. */
    private static final String ODD = """
            target triple = "amdgcn-amd-amdhsa" ; a } in a comment
            %pair = type { i32,
                           float }
            @"a b" = constant [7 x i8] c"x;}\\22\\\\y\\00"
            declare { i32, i32 } @two(ptr addrspace(1), ...)
            define void @tiny() { ret void }
            define %pair @"odd\\40name"(i32, ptr addrspace(1) align 4 %p, i32)
                #0
            {
              %3 = alloca i32, addrspace(5)
              /* a { in a comment */
              %v = load volatile <2 x half>, ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) null, i64 4),
                  align 4
              %4 = alloca i64, addrspace(5)
              store i64 1, ptr addrspace(5) %4
              switch i32 %0, label %"the end" [
                i32 1, label %5
              ]
              %r = tail call { i32, i32 } (ptr addrspace(1), ...) @two(ptr addrspace(1) noundef align 8 %p, i32 -1)
              call void asm sideeffect "s_nop 0 ; @not(", ""()
              br label %"the end"
            "the end": %x = phi i32 [ 1, %2 ], [ 2, %5 ]
              ret %pair zeroinitializer
            }
            attributes #0 = { noinline optnone "target-cpu"="gfx942" }
            """;

    private static IrModule parse(String text) {
        return IrModule.parse(new SourceText("m.ll", text.getBytes(UTF_8)));
    }

    private static String result(ModulePatch patch) {
        TextBuffer out = new TextBuffer();
        patch.finish().writeTo(out);
        return out.toString();
    }

    @Test
    void readsHandWrittenText() {
        IrModule module = parse(ODD);
        IrFunction function = module.function("odd@name").orElseThrow();
        FunctionBody body = function.body();
        List<Instruction> code = body.instructions();

        assertThat(module.constantString("a b", 1)).contains(";}\"\\y");
        assertThat(function.attribute("target-cpu")).isEqualTo("gfx942");
        assertThat(code)
                .extracting(Instruction::opcode)
                .containsExactly("alloca", "load", "alloca", "store", "switch", "call", "call", "br", "phi", "ret");
        assertThat(List.of(body.label(0), body.label(1), body.label(2))).containsExactly("2", "5", "the end");
        assertThat(code.get(1).operands().getFirst().bytes()).isEqualTo(4);
        assertThat(code.get(1).operand(1).arguments().getLast().integer()).hasValue(4);
        assertThat(code.get(4).successors()).containsExactly("the end", "5");
        assertThat(code.get(5).callee()).isEqualTo("two");
        assertThat(code.get(5).arguments()).containsExactly(new Operand("ptr addrspace(1)", "%p"), Operand.i32(-1));
        assertThat(code.get(6).callee()).isEmpty();
        assertThat(code.get(6).assembly()).isEqualTo("s_nop 0 ; @not(");
        assertThat(result(new ModulePatch(module))).isEqualTo(ODD);
    }

    @Test
    void aSplitBlockKeepsItsPhisAndItsStaticStack(@TempDir Path folder) throws IOException {
        IrModule module = parse(ODD.replace("\n", "\r\n"));
        FunctionPatch change = new FunctionPatch(module.functions().getLast().body());
        change.forceInlining();
        for (int index : List.of(2, 7)) {
            change.insertBefore(index, "br label %part" + index);
            change.startBlockBefore(index, "part" + index);
        }
        ModulePatch patch = new ModulePatch(module);
        patch.apply(change);
        Path file = Files.writeString(folder.resolve("m.ll"), result(patch));

        assertThat(Tools.run("opt-22", "-S", file).ok())
                .contains("[ 1, %part2 ], [ 2, %part7 ]", "alwaysinline")
                .containsSubsequence("alloca i64", "part2:")
                .doesNotContain("optnone");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hello                                              | m.ll:1: expected LLVM IR, but found 'hello'
            define void @f() {~  ret void                      | m.ll:1: this function's body is never closed
            define void @f() {~  call void @g(~  ret void~}    | m.ll:2: a bracket is never closed
            define void @f() {~  %x = frob i32 1~  ret void~}  | m.ll:2: expected an instruction
            define void @f() {~  %x = add i32 1, 1~}           | m.ll:3: the last block has no terminator
            ~@s = constant [1 x i8] c"a                        | m.ll:2: a string is never closed
            !0 = !{}~!0 = !{}                                  | m.ll:2: !0 is defined twice
            """)
    void malformedTextIsNamedByLine(String text, String message) {
        assertThatThrownBy(() -> parse(text.replace('~', '\n')).functions().forEach(IrFunction::body))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }

    @Property(seed = "1", tries = 3000)
    void damageGivesAnInputErrorOrNoneAtAll(@ForAll Random random) {
        StringBuilder text = new StringBuilder(ODD);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            if (random.nextBoolean()) text.delete(at, at + 1 + random.nextInt(12));
            else text.insert(at, "\"{}()[],=:;%@!#\n /*".charAt(random.nextInt(19)));
        }
        Throwable failure = catchThrowable(() -> {
            IrModule module = parse(text.toString());
            module.functions().forEach(IrModuleTest::parseEverything);
            assertThat(result(new ModulePatch(module))).isEqualTo(text.toString());
        });
        if (failure != null) assertThat(failure).isInstanceOf(InputException.class);
    }

    private static void parseEverything(IrFunction function) {
        FunctionBody body = function.body();
        function.attribute("target-cpu");
        for (Instruction instruction : body.instructions()) {
            body.label(instruction.block());
            instruction.callee();
            instruction.assembly();
            instruction.arguments();
            instruction.returned();
            instruction.successors();
            for (Operand operand : instruction.operands()) {
                operand.bytes();
                operand.arguments();
            }
        }
    }
}
