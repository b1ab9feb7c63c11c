package dev.wavesmith.instrument;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.instrument.MarkerPass.Stage;
import dev.wavesmith.llvmir.IrModule;
import dev.wavesmith.llvmir.SourceText;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where markers go. Bodies are written in a shorthand, one word an instruction, and the result is read back in it. */
class MarkerPassTest {
    private static final String PRELUDE = """
            target triple = "amdgcn-amd-amdhsa"
            @a = constant [2 x i8] c"a\\00"
            @b = constant [2 x i8] c"b\\00"
            declare void @sqtt_marker_enter(ptr)
            declare void @sqtt_marker_exit(ptr)
            declare void @sqtt_marker_point(ptr)
            declare void @sqtt_marker_data(ptr, i32)
            declare void @work()
            attributes #0 = { "target-cpu"="gfx1201" }
            """;
    private static final Map<String, String> WORDS = Map.ofEntries(
            Map.entry("enter", "call void @sqtt_marker_enter(ptr @a)"),
            Map.entry("exit", "call void @sqtt_marker_exit(ptr @a)"),
            Map.entry("point", "call void @sqtt_marker_point(ptr @b)"),
            Map.entry("data", "call void @sqtt_marker_data(ptr @b, i32 %n)"),
            Map.entry("number", "call void @llvm.amdgcn.s.ttracedata(i32 4)"),
            Map.entry("big", "call void @llvm.amdgcn.s.ttracedata(i32 4194304)"),
            Map.entry("word", "call void @llvm.amdgcn.s.ttracedata(i32 %n)"),
            Map.entry("numberexit", "call void @llvm.amdgcn.s.ttracedata(i32 1)"),
            Map.entry("pin", "call void @llvm.amdgcn.sched.barrier(i32 0)"),
            Map.entry("hint", "call void @llvm.amdgcn.sched.barrier(i32 1)"),
            Map.entry("barrier", "call void @llvm.amdgcn.s.barrier()"),
            Map.entry("signal", "call void @llvm.amdgcn.s.barrier.signal(i32 -1)"),
            Map.entry("wait", "call void @llvm.amdgcn.s.barrier.wait(i16 -1)"),
            Map.entry("work", "call void @work()"),
            Map.entry("sync", "fence seq_cst"),
            Map.entry("load", "load i32, ptr addrspace(1) %g"),
            Map.entry("store", "store i32 0, ptr addrspace(1) %g"),
            Map.entry("atomic", "cmpxchg ptr addrspace(1) %g, i32 0, i32 1 monotonic monotonic"),
            Map.entry("lds", "store i32 0, ptr addrspace(3) null"),
            Map.entry("scratch", "store i32 0, ptr addrspace(5) null"),
            Map.entry("constant", "load i32, ptr addrspace(4) null"),
            Map.entry(
                    "tolds",
                    "call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> poison, ptr addrspace(3) null, i32 4, i32 0, i32 0, i32 0, i32 0)"),
            Map.entry(
                    "matrix",
                    "call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float 0.0, float 0.0, <4 x float> poison, i32 0, i32 0, i32 0)"),
            Map.entry("alloca", "alloca i32, addrspace(5)"));
    private static final Map<String, String> PLANTED = Map.of(
            "acq_rel",
            "F",
            "label %sqtt.trace",
            "{",
            "br label %sqtt.skip",
            "}",
            "readfirstlane",
            "first",
            "exec_lo",
            "exec",
            "!llvm.loop",
            "lanes",
            "getreg(i32 22813)",
            "clock",
            "\"~{memory}\"",
            "A");
    private static final Pattern WORD = Pattern.compile("ttracedata.*\\(i\\d+ (\\d+)\\)|= or i32 \\S+ (\\d+)");

    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    private static String lines(String shorthand) {
        return Pattern.compile(" +")
                .splitAsStream(shorthand)
                .map(word -> "  " + WORDS.get(word) + "\n")
                .collect(Collectors.joining());
    }

    private static String function(String name, String shorthand) {
        return "define void @" + name + "(ptr addrspace(1) %g, i32 %n) #0 {\n" + lines(shorthand) + "  ret void\n}\n";
    }

    /** Settings are written as {@code SCOPE_CU=1}. Unless they say otherwise, there is no filter and no boundary. */
    private String run(String module, Stage stage, String settings) {
        Map<String, String> variables = new HashMap<>(Map.of("SQTT_SCOPE_CU", "-1", "SQTT_MEM_BARRIER", "none"));
        Pattern.compile("(\\w+)=(\\S+)")
                .matcher(settings)
                .results()
                .forEach(set -> variables.put("SQTT_" + set.group(1), set.group(2)));
        TextBuffer out = new TextBuffer();
        new MarkerPass(MarkerOptions.of(Map.of(), variables), 2, warnings::add)
                .run(IrModule.parse(new SourceText("m.ll", module.getBytes(UTF_8))), stage)
                .writeTo(out);
        return out.toString();
    }

    private String optimize(String module, String passes) throws IOException {
        return Tools.run(
                        "opt-22",
                        "-S",
                        "-preserve-ll-uselistorder",
                        "-passes=" + passes,
                        Files.writeString(folder.resolve("m.ll"), module))
                .ok();
    }

    private static String shorthand(String module) {
        List<String> words = new ArrayList<>();
        for (String line : module.lines().filter(line -> line.startsWith("  ")).toList()) {
            int known = words.size();
            WORD.matcher(line).results().forEach(word -> words.add(word.group(word.group(1) == null ? 2 : 1)));
            WORDS.forEach((word, text) -> {
                if (words.size() == known && line.strip().equals(text)) words.add(word);
            });
            PLANTED.forEach((text, word) -> {
                if (line.contains(text)) words.add(word);
            });
        }
        return String.join(" ", words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enter work exit                        | MEM_BARRIER=fence           | pin F 6 F pin work pin F 1 F pin
            sync point hint                        | MEM_BARRIER=asm             | sync A 4 A hint
            data                                   | MEM_BARRIER=fence           | first pin F 4 F pin
            exit enter exit work enter             | SCOPE_CU=1                  | { 7 1 } work { 6 }
            point barrier point sync point work    | SCOPE_CU=1                  | { 4 } pin barrier { 4 } pin sync { 4 } work
            pin number pin pin big pin barrier     | SCOPE_CU=1 MEM_BARRIER=hw   | { F 4 F F 4194304 F } pin barrier
            number hint number                     | SCOPE_CU=1                  | { 4 } hint { 4 }
            number point                           | SCOPE_CU=1                  | { 4 8 }
            point                                  | SCOPE_CU=1 ID_BLOCK=2       | { 2048 }
            enter big numberexit                   | SHADER_CLOCK_BITS=12        | pin clock 6 pin 4194304 pin clock 1 pin
            signal wait signal work wait barrier   | SCOPE_CU=1 INSTRUMENT_BARRIERS=1 | signal { 12 } pin wait signal { 4 } work { 8 } pin wait { 12 } pin barrier
            load load store atomic load work load  | SCOPE_CU=1 INSTRUMENT_MEMORY=2:0 | load load { 4 } store atomic { 8 } load { 4 } work load { 4 }
            load lds load scratch load constant    | SCOPE_CU=1 INSTRUMENT_MEMORY=3:1 | load lds load scratch load { 4 } constant { 4 }
            load lds constant scratch tolds        | TRACE_ADDRESSES=memory MEM_BARRIER=2 | pin F 4 exec lanes F pin load lds constant scratch tolds
            load lds                               | TRACE_ADDRESSES=lds SCOPE_CU=1 | load { 4 exec lanes } lds
            alloca work work                       | INSTRUMENT_FUNCTIONS=2      | alloca pin 6 pin work work pin 1 pin
            alloca work work point                 | INSTRUMENT_FUNCTIONS=3      | alloca work work pin 4 pin
            alloca load lds matrix                 | INSTRUMENT_FUNCTIONS=cost:30 SCOPE_CU=1 | alloca { 6 } load lds matrix { 1 }
            alloca load lds matrix                 | INSTRUMENT_FUNCTIONS=cost:31 | alloca load lds matrix
            work word                              | INSTRUMENT_FUNCTIONS=1      | pin 6 pin work pin first pin 1 pin
            work work enter                        | INSTRUMENT_FUNCTIONS=1      | work work pin 6 pin
            """)
    void plantsMarkers(String body, String settings, String expected) {
        assertThat(shorthand(run(PRELUDE + function("f", body), Stage.ALL, settings)))
                .isEqualTo(expected);
        assertThat(warnings).isEmpty();
    }

    @Test
    void textThatIsNotTouchedStaysAsItIs() {
        String untouched = """
                define void @other(i32 %x) #0 !dbg !1 {   ; odd   spacing\r
                    #dbg_value(i32 %x, !2, !DIExpression(DIOpArg(0, i32), DIOpConvert(i64)), !3)
                  ret void
                }
                !1 = distinct !DILifetime(object: !2, location: !DIExpr(DIOpReferrer(ptr addrspace(5))))
                """;
        String record =
                "    #dbg_declare(ptr %g, !2, !DIExpression(DIOpArg(0, ptr addrspace(1)), DIOpDeref(i32)), !3)\n";
        String module = PRELUDE + function("f", "point work").replace("  ret", record + "  ret") + untouched;

        assertThat(run(module, Stage.ALL, "SCOPE_CU=1"))
                .contains(record, untouched)
                .doesNotContain("@sqtt_marker_point");
        assertThat(run(module.replace("amdgcn-amd-amdhsa", "x86_64"), Stage.ALL, ""))
                .contains("call void @sqtt_marker_point");
        assertThat(run(module.replace("gfx1201", "gfx803"), Stage.ALL, ""))
                .isEqualTo(module.replace("gfx1201", "gfx803"));
        assertThat(warnings).hasSize(2);
    }

    @Test
    void theLateStageDropsSmallFunctionsAndNumbersTheRestByUse() throws IOException {
        String callee = "  call void @%s(ptr addrspace(1) %%g, i32 0)\n";
        String module = PRELUDE
                + function("once", "work work work").replace("define", "define internal")
                + function("often", "work work work").replace("define", "define internal")
                + function("shrinks", "constant constant constant")
                + "define i32 @ends(i32 %n) #0 {\n" + lines("work work work")
                + "  %r = musttail call i32 @ends(i32 %n)\n  ret i32 %r\n}\n"
                + "define amdgpu_kernel void @k(ptr addrspace(1) %g) #0 {\n"
                + callee.repeat(4).formatted("once", "often", "shrinks", "often") + "  ret void\n}\n";
        String settings = "INSTRUMENT_FUNCTIONS=3";
        String late = run(
                optimize(run(module, Stage.EARLY, settings), "function(dce),cgscc(inline),globaldce"),
                Stage.LATE,
                settings);

        assertThat(optimize(late, "verify"))
                .contains("c\"F:1:often\\0AF:2:once\\0AK:k\\0A\\00\"")
                .doesNotContain("sqtt_function");
        assertThat(shorthand(late).replaceAll("pin |work ", "")).isEqualTo("10 1 6 1 6 1 pin");
    }

    @Test
    void aNameReachesItsMarkerThroughWrappers() throws IOException {
        String module = PRELUDE + """
                define internal void @inner(ptr %name) noinline #0 {
                  call void @sqtt_marker_enter(ptr %name)
                  ret void
                }
                define void @outer(ptr %name) noinline optnone #0 {
                  call void @inner(ptr %name)
                  ret void
                }
                define amdgpu_kernel void @k(ptr %unknown) #0 {
                  call void @outer(ptr @b)
                  call void @sqtt_marker_point(ptr %unknown)
                  call void @outer(ptr %unknown)
                  ret void
                }
                """;
        String late = run(optimize(run(module, Stage.EARLY, ""), "always-inline"), Stage.LATE, "");

        assertThat(optimize(late, "verify"))
                .contains(":b\\0A", ":(unnamed)\\0A")
                .doesNotContain("P:");
        assertThat(warnings)
                .hasSize(2)
                .allMatch(warning -> warning.contains("in k, a marker's name is not a constant"));
    }

    @Test
    void locationsFollowInlining() {
        String module = PRELUDE + """
                @llvm.used = appending global [1 x ptr] [ptr @a], section "llvm.metadata"
                define amdgpu_kernel void @k(ptr %p) #0 !dbg !1 {
                  store <2 x double> zeroinitializer, ptr %p, !dbg !3
                  ret void
                }
                !0 = !DIFile(filename: "dir/k 1.hip", directory: "/")
                !1 = distinct !DISubprogram(name: "k", file: !0, line: 10)
                !2 = distinct !DILexicalBlock(scope: !1, file: !DIFile(filename: "put.h", directory: "/"), line: 1)
                !3 = !DILocation(line: 7, scope: !2, inlinedAt: !DILocation(line: 20, scope: !1))
                """;
        assertThat(run(module, Stage.ALL, "TRACE_ADDRESSES=memory"))
                .contains(
                        "K:k@dir/k 1.hip:10\\0AW:32\\0AP:1:addr_trace_store@put.h:7 -> dir/k 1.hip:20\\0A",
                        "A:1:16",
                        "[ptr @a, ");
    }

    @ParameterizedTest
    @CsvSource({
        "SCOPE_CU=1 INSTRUMENT_FUNCTIONS=4 INSTRUMENT_BARRIERS=1 INSTRUMENT_MEMORY=2:1 MEM_BARRIER=fence",
        "SCOPE_WAVE=5 SCOPE_GUARD=inline INSTRUMENT_FUNCTIONS=cost:9 TRACE_ADDRESSES=memory MEM_BARRIER=asm",
        "TRACE_ADDRESSES=lds"
    })
    void randomFunctionsStayValidAndKeepTheirInstructions(String settings) throws IOException {
        Random random = new Random(settings.hashCode());
        StringBuilder written = new StringBuilder(PRELUDE);
        for (int i = 0; i < Integer.getInteger("wavesmith.functions", 150); i++)
            written.append(randomFunction(i, random));
        // LLVM's own printing adds numbered values and use-list orders.
        for (String module : List.of(written.toString(), optimize(written.toString(), "strip,reassociate"))) {
            String direct = run(module, Stage.ALL, settings);
            String staged = run(run(module, Stage.EARLY, settings), Stage.LATE, settings);
            for (String marked : List.of(direct, staged)) {
                assertThat(ownInstructions(optimize(marked, "verify")))
                        .isNotEmpty()
                        .isEqualTo(ownInstructions(module));
                assertThat(marked).contains("ttracedata").doesNotContain("sqtt_marker_", "sqtt_function");
            }
        }
    }

    private static List<String> ownInstructions(String module) {
        Pattern own =
                Pattern.compile("load i32|store i32|cmpxchg|call void @work|call void @llvm.amdgcn.s.barrier|switch");
        return own.matcher(module).results().map(match -> match.group()).toList();
    }

    /** Every block can go to every later one and to itself, so most have phis. */
    private static String randomFunction(int number, Random random) {
        List<String> words = WORDS.keySet().stream().sorted().toList();
        int blocks = 2 + random.nextInt(4);
        StringBuilder text = new StringBuilder("define void @f" + number + "(ptr addrspace(1) %g, i32 %n) #0 {\n");
        for (int block = 0; block < blocks; block++) {
            text.append("b" + block + ":\n");
            List<String> incoming = new ArrayList<>();
            for (int from = 0; from <= block; from++) incoming.add("[ " + from + ", %b" + from + " ]");
            if (block > 0) text.append("  %p" + block + " = phi i32 " + String.join(", ", incoming) + "\n");
            for (int n = random.nextInt(6); n > 0; n--) text.append(lines(words.get(random.nextInt(words.size()))));
            text.append("  switch i32 %n, label %end [\n");
            for (int to = Math.max(1, block); to < blocks; to++)
                text.append("    i32 " + to + ", label %b" + to + "\n");
            text.append("  ]\n");
        }
        return text.append("end:\n  ret void\n}\n").toString();
    }
}
