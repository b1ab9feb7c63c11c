package dev.wavesmith.llvmir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.TextBuffer;
import org.junit.jupiter.api.Test;

class UseListOrdersTest {
    @Test
    void onlyThoseOfValuesAndOfGlobalsOutsideMetadataStay() {
        String module = """
                define void @f(i32 %x) {
                    #dbg_value(ptr getelementptr (i8, ptr @inRecord, i32 4), !0, !DIExpression(), !0)
                  call void @plain(ptr @inNode, i32 0)
                  ret void
                  uselistorder i32 %x, { 1, 0 }
                  uselistorder i32 0, { 1, 0 }
                }
                uselistorder ptr @inRecord, { 1, 0 }
                uselistorder ptr @plain, { 1, 0 }
                uselistorder ptr @inNode, { 1, 0 }
                !0 = !{ptr @f, ptr addrspacecast (ptr addrspace(1) @inNode to ptr)}
                """;
        TextBuffer out = new TextBuffer();
        UseListOrders.dropUnreliable(IrModule.parse(new SourceText("m.ll", module.getBytes(UTF_8))))
                .writeTo(out);

        assertThat(out.toString()).isEqualTo(module.replaceAll("(?m)^ *uselistorder (i32 0|ptr @in).*\n", ""));
    }
}
