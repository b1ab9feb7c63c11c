package dev.wavesmith.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** LLVM's assembler, as the judge of what assembly means. */
public final class LlvmMc {
    private static final Pattern REGISTER_HALF = Pattern.compile("\\bv\\d+\\.[lh]\\b");
    private static final Pattern INSTRUCTION = Pattern.compile("\t[a-z].*");

    private LlvmMc() {}

    /** The object file that {@code source} assembles to. */
    public static byte[] assemble(Path source, String arch) {
        try {
            Path object = Files.createTempFile("wavesmith", ".o");
            try {
                Tools.run("llvm-mc-22", options(source, arch), "-filetype=obj", "-o", object, source)
                        .ok();
                return Files.readAllBytes(object);
            } finally {
                Files.deleteIfExists(object);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The instructions that {@code source} expands to, as the assembler prints them. */
    public static List<String> instructions(Path source, String arch) {
        String text = Tools.run("llvm-mc-22", options(source, arch), source).ok();
        return text.lines().filter(INSTRUCTION.asMatchPredicate()).toList();
    }

    private static List<String> options(Path source, String arch) {
        List<String> options = new ArrayList<>(List.of(
                "-triple=amdgcn-amd-amdhsa",
                "-mcpu=" + arch,
                "-I" + source.toAbsolutePath().getParent()));
        try {
            if (REGISTER_HALF.matcher(Files.readString(source)).find()) options.add("-mattr=+real-true16");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return options;
    }
}
