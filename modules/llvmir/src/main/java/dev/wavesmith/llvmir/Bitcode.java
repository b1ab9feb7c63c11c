package dev.wavesmith.llvmir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts between bitcode and text with the user's own LLVM, since no LLVM reads the bitcode of a newer one or of a
 * fork. {@code llvm-dis} and {@code llvm-as} serve any target; a clang that ships without them serves AMD GPUs.
 */
public final class Bitcode {
    private static final int MAGIC = 0x4243C0DE;
    private static final int WRAPPER_MAGIC = 0xDEC0170B;
    private static final List<String> CLANG_ARGUMENTS = List.of(
            "-cc1",
            "-triple",
            "amdgcn-amd-amdhsa",
            "-Werror=override-module",
            "-disable-llvm-passes",
            "-o",
            "-",
            "-x",
            "ir");

    private final List<Path> folders = new ArrayList<>();

    /** Looks for the tools in {@code folder} if one is given, and otherwise in ROCm's folder and on the PATH. */
    public Bitcode(@Nullable Path folder, Map<String, String> environment) {
        if (folder != null) {
            folders.add(folder);
            return;
        }
        folders.add(Path.of(environment.getOrDefault("ROCM_PATH", "/opt/rocm"), "llvm", "bin"));
        for (String entry : environment.getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) folders.add(Path.of(entry));
        }
    }

    public static boolean isBitcode(SourceText file) {
        int magic =
                file.length() < Integer.BYTES ? 0 : ByteBuffer.wrap(file.bytes).getInt();
        return magic == MAGIC || magic == WRAPPER_MAGIC;
    }

    /** Returns text as it is, and bitcode as text. */
    public SourceText toText(SourceText file) {
        if (!isBitcode(file)) return file;
        return new SourceText(file.name(), convert(file.name(), file.bytes, "llvm-dis", "-emit-llvm"));
    }

    public byte[] fromText(String name, byte[] text) {
        return convert(name, text, "llvm-as", "-emit-llvm-bc");
    }

    /** Takes the first tool that accepts the input. */
    private byte[] convert(String name, byte[] input, String tool, String clangAction) {
        List<List<String>> commands = new ArrayList<>();
        for (Path program : find(tool)) commands.add(List.of(program.toString(), "-o", "-"));
        for (Path program : find("clang")) {
            List<String> command = new ArrayList<>(List.of(program.toString()));
            command.addAll(CLANG_ARGUMENTS);
            command.add(clangAction);
            commands.add(command);
        }
        String reason = "there is no " + tool + " or clang";
        for (List<String> command : commands) {
            Result result = run(command, input);
            if (result.status == 0) return result.out.toByteArray();
            if (command.equals(commands.getFirst())) reason = result.firstError;
        }
        throw new InputException(
                name + ": cannot convert bitcode: " + reason + "; name your compiler's bin folder with --llvm");
    }

    /** Each folder's {@code tool} and {@code tool-VERSION}, the newest version first. */
    private List<Path> find(String tool) {
        List<Path> programs = new ArrayList<>();
        for (Path folder : folders) {
            if (!Files.isDirectory(folder)) continue;
            List<Path> found = new ArrayList<>();
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, tool + "{,-[0-9][0-9]}")) {
                entries.forEach(found::add);
            } catch (IOException e) {
                // A folder on the PATH that cannot be read offers no tools.
                continue;
            }
            found.sort(Comparator.reverseOrder());
            programs.addAll(found);
        }
        return programs;
    }

    private record Result(int status, TextBuffer out, String firstError) {}

    private static Result run(List<String> command, byte[] input) {
        try {
            Path errors = Files.createTempFile("wavesmith", ".err");
            try {
                Process process = new ProcessBuilder(command)
                        .redirectError(errors.toFile())
                        .start();
                Thread.ofPlatform().daemon().start(() -> feed(process, input));
                byte[] out = process.getInputStream().readAllBytes();
                int status = process.onExit().join().exitValue();
                String message = new String(Files.readAllBytes(errors), UTF_8);
                return new Result(
                        status,
                        new TextBuffer().append(out),
                        message.lines().findFirst().orElse(command.getFirst() + " failed"));
            } finally {
                Files.delete(errors);
            }
        } catch (IOException e) {
            throw InputException.of(Path.of(command.getFirst()), e);
        }
    }

    private static void feed(Process process, byte[] input) {
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input);
        } catch (IOException e) {
            // The tool has stopped reading, and its exit status says why.
        }
    }
}
