package dev.wavesmith.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** LLVM's machine code analyzer, the peer of {@code predict}. */
final class LlvmMca {
    private static final Pattern TOTAL = Pattern.compile("Total Cycles: +(\\d+)");

    private final String program;

    LlvmMca(Bench bench) {
        program = bench.option("--peer").orElse("llvm-mca-22");
    }

    /** With its summary alone, which is the least work that it can be given. */
    ProcessBuilder command(Path file, Target target, int iterations) {
        return Bench.command(
                program,
                "-mtriple=amdgcn-amd-amdhsa",
                "-mcpu=" + target,
                "-iterations=" + iterations,
                "-all-views=false",
                "-summary-view",
                "-skip-unsupported-instructions=any",
                file);
    }

    /** For each iteration of the file's instructions, or NaN if it gives no answer. */
    double cycles(Path file, Target target, int iterations) {
        try {
            Process process = command(file, target, iterations)
                    .redirectError(Redirect.DISCARD)
                    .start();
            Matcher total = TOTAL.matcher(new String(process.getInputStream().readAllBytes(), UTF_8));
            return total.find() ? Double.parseDouble(total.group(1)) / iterations : Double.NaN;
        } catch (IOException e) {
            throw new InputException("cannot run " + program + "; name it with --peer", e);
        }
    }
}
