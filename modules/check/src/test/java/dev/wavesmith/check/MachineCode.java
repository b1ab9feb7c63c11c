package dev.wavesmith.check;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Kernels in LLVM's machine IR, just after the last pass that adds waits or nops. A guard that is weakened here can be
 * judged by those passes, which know nothing of the checker: if they add something, a rule of theirs was broken.
 */
record MachineCode(Build build, List<String> lines, Path folder) {
    private static final String LAST_PASS = "amdgpu-wait-sgpr-hazards";
    private static final String GUARD_PASSES = "si-insert-waitcnts,post-RA-hazard-rec," + LAST_PASS;
    private static final Pattern GUARD = Pattern.compile("\\s+(S_WAIT\\w+|S_NOP|V_NOP_e32)(?: (-?\\d+))?.*");
    private static final Pattern IMPLICIT_VCC = Pattern.compile("(implicit[a-z -]* \\$vcc)_lo");
    private static final Pattern NAME = Pattern.compile("name:\\s+(\\w+)");

    static MachineCode of(Build build, Path ir) {
        String text = Tools.run("llc-22", build.llcOptions(), "-stop-after=" + LAST_PASS, ir, "-o", "-")
                .ok();
        // LLVM cannot read back all that it prints: a frame index that it has no more use for, and wave32's VCC.
        String readable = IMPLICIT_VCC.matcher(text).replaceAll("$1");
        return new MachineCode(
                build,
                readable.lines().filter(line -> !line.contains("scavengeFI")).toList(),
                ir.getParent());
    }

    /** For each function, the numbers of its lines that are waits or nops. */
    Map<String, List<Integer>> guards() {
        Map<String, List<Integer>> guards = new LinkedHashMap<>();
        List<Integer> current = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher name = NAME.matcher(lines.get(i));
            if (name.matches()) current = guards.computeIfAbsent(name.group(1), _ -> new ArrayList<>());
            else if (GUARD.matcher(lines.get(i)).matches()) current.add(i);
        }
        return guards;
    }

    /** For each function, the text of its waits and nops, sorted. */
    Map<String, List<String>> guardTexts() {
        Map<String, List<String>> texts = new HashMap<>();
        guards().forEach((name, numbers) -> texts.put(
                name,
                numbers.stream()
                        .map(number -> lines.get(number).strip())
                        .sorted()
                        .toList()));
        return texts;
    }

    /** A guard one step weaker, or at random deleted; deleted is the empty line. */
    String weakened(String line, Random random) {
        Matcher guard = GUARD.matcher(line);
        if (!guard.matches() || guard.group(2) == null || random.nextBoolean()) return "";
        int value = Integer.parseInt(guard.group(2)) & 0xffff;
        if (guard.group(1).equals("S_NOP")) return value == 0 ? "" : "    S_NOP " + (value - 1);
        List<Integer> active = fields(guard.group(1)).stream()
                .filter(mask -> (value & mask) != mask)
                .toList();
        int mask = active.get(random.nextInt(active.size()));
        return "    " + guard.group(1) + " "
                + ((value & ~mask) | Integer.expand(Integer.compress(value, mask) + 1, mask));
    }

    /** Runs the passes that add waits and nops again. */
    MachineCode repaired() throws IOException {
        return new MachineCode(build, llc("-run-pass=" + GUARD_PASSES).lines().toList(), folder);
    }

    /** Runs the remaining passes, and reads the assembly. */
    List<Kernel> kernels() throws IOException {
        return Assembly.parse(build + ".s", llc("-start-after=" + LAST_PASS), null)
                .kernels();
    }

    private String llc(String passes) throws IOException {
        Path file = Files.write(folder.resolve("mutant.mir"), lines);
        return Tools.run("llc-22", build.llcOptions(), passes, file, "-o", "-").ok();
    }

    private List<Integer> fields(String opcode) {
        return switch (opcode) {
            case "S_WAITCNT" ->
                build.target.generation() == Generation.GFX9 ? List.of(0xc00f, 0xf00) : List.of(0xfc00, 0x3f0);
            case "S_WAITCNT_DEPCTR" -> List.of(0xf000, 0xe00, 0x1c, 0x2, 0x1);
            case "S_WAIT_LOADCNT_DSCNT", "S_WAIT_STORECNT_DSCNT" -> List.of(0x3f00, 0x3f);
            default -> List.of(0x3f);
        };
    }
}
