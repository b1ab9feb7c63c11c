package dev.wavesmith.cli;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.synth.Run;
import dev.wavesmith.synth.Script;
import dev.wavesmith.synth.SyntheticCapture;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kernel in assembly, and synthetic captures of it in which a test decides what is slow. */
record Planted(Path codeObject) {
    /** The code is written as for gfx1201, whose mnemonics these replace on the other targets. */
    private static final Map<String, List<String>> SPELLINGS = Map.of(
            "gfx942",
            List.of(
                    "\\b(global_\\w+|scratch_\\w+|s_load)_b32=$1_dword", "ds_load=ds_read",
                    "s_wait_loadcnt (\\d+)=s_waitcnt vmcnt($1)", "s_wait_(?:ds|km)cnt (\\d+)=s_waitcnt lgkmcnt($1)"),
            "gfx1100",
            List.of("s_wait_loadcnt (\\d+)=s_waitcnt vmcnt($1)", "s_wait_(?:ds|km)cnt (\\d+)=s_waitcnt lgkmcnt($1)"),
            "gfx1201",
            List.of("s_barrier\\b=s_barrier_signal -1\ns_barrier_wait -1"));

    static Planted assemble(Path folder, String target, String code) {
        return assemble(folder, target, code, 32);
    }

    static Planted assemble(Path folder, String target, String code, int vgprs) {
        String spelt = code;
        for (String rule : SPELLINGS.getOrDefault(target, List.of())) {
            int equals = rule.indexOf('=');
            spelt = spelt.replaceAll(rule.substring(0, equals), rule.substring(equals + 1));
        }
        String text = """
                .text
                .globl k
                .p2align 8
                .type k,@function
                k:
                %s
                .Lend: .size k, .Lend-k
                .rodata
                .p2align 6
                .amdhsa_kernel k
                .amdhsa_next_free_vgpr %d
                .amdhsa_next_free_sgpr 32
                %s
                .end_amdhsa_kernel
                """.formatted(
                spelt, vgprs, target.equals("gfx942") ? ".amdhsa_accum_offset 32" : ".amdhsa_wavefront_size32 1");
        try {
            Path source = Files.writeString(Files.createTempFile(folder, "kernel", ".s"), text);
            Path object = Path.of(source + ".o");
            Path linked = Path.of(source + ".hsaco");
            Tools.run(
                            "llvm-mc-22",
                            "-triple=amdgcn-amd-amdhsa",
                            "-mcpu=" + target,
                            "-g",
                            "-filetype=obj",
                            "-o",
                            object,
                            source)
                    .ok();
            Tools.run("ld.lld-22", "-shared", "-o", linked, object).ok();
            return new Planted(linked);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One work-group of four waves. */
    Path capture(IntFunction<Script> scripts) {
        return capture(List.of(run -> run.workgroup(SyntheticCapture.FIRST_CYCLE, 0, 4, scripts)));
    }

    /** One dispatch for each plan. */
    Path capture(List<Consumer<Run>> plans) {
        try {
            Path folder = Files.createTempDirectory(codeObject.getParent(), "capture");
            SyntheticCapture capture = new SyntheticCapture(folder, codeObject);
            for (int i = 0; i < plans.size(); i++) capture.dispatch(i + 1, "k", plans.get(i));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A wave whose loads return in order, and whose waits last until they have. */
    static final class Wave implements Script {
        private static final Pattern LIMIT = Pattern.compile("(vm|load|lgkm|ds|km)cnt(?:\\(| 0x)(\\d+)");
        private static final int LATENCY = 40;

        private final Script path;
        private final Map<String, Integer> slow;
        private final SplittableRandom random;
        private final ArrayDeque<Long> memory = new ArrayDeque<>();
        private final ArrayDeque<Long> local = new ArrayDeque<>();

        /** An instruction that holds a key of {@code slow} takes so much longer: a load to return, others to issue. */
        Wave(int trips, long seed, Map<String, Integer> slow) {
            this.path = Script.looping(trips);
            this.slow = slow;
            this.random = new SplittableRandom(seed);
        }

        @Override
        public boolean taken(CodeLine branch, long visit) {
            return path.taken(branch, visit);
        }

        @Override
        public long stall(CodeLine line, long visit, long now) {
            long extra = slow.entrySet().stream()
                    .filter(entry -> line.text().contains(entry.getKey()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            if (line.kind().isMemory()) {
                (line.kind().isVectorMemory() ? memory : local)
                        .add(now + LATENCY + extra + random.nextInt(LATENCY / 4));
                return 0;
            }
            long until = now + extra;
            for (Matcher limit = LIMIT.matcher(line.text()); line.kind() == Kind.WAIT && limit.find(); ) {
                ArrayDeque<Long> queue = limit.group(1).matches("vm|load") ? memory : local;
                while (queue.size() > Integer.parseInt(limit.group(2))) until = Math.max(until, queue.remove());
            }
            return until - now;
        }
    }
}
