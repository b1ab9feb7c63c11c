package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Each parser, with the examples that seed it and the commands that reach it. In a command, {@code @} is the input. */
enum FuzzTarget {
    TRACE(
            "x_0_shader_engine_0_1.att",
            "{gemm,reduce,addresses}/*.att",
            "hotspots @",
            "info @",
            "explain @",
            "markers @"),
    CODE(
            "x_code_object_id_1.out",
            "*/*.out",
            "hotspots . --by stack",
            "markers .",
            "pgo .",
            "info @",
            "lift @",
            "check @"),
    FUNCMAP("funcmap", ""),
    DECODED("filenames.json", "", "hotspots .", "explain .", "dump occupancy ."),
    BUNDLE(
            "x.ireeprof",
            "iree/*.ireeprof",
            "iree explain @",
            "iree statistics @",
            "iree export --format=ireeperf-jsonl @",
            "iree att @",
            "iree memory @",
            "iree counter @",
            "explain @",
            "iree-render @ -o -"),
    ASSEMBLY("x.s", "saxpy/*.s", "expand @", "check @", "opt -O2 @", "predict @", "info @"),
    STIR(
            "x.stir",
            "",
            "opt --arch gfx1250 @ --print-output",
            "opt --arch gfx1250 @ --StinkyDAGSchedulerPass --StinkyWaitCntInsertionPass --emit-asm"),
    LLVM(
            "x.ll",
            "markers/*.ll",
            "instrument @ --barriers --memory 2:1 --functions 1",
            "instrument @ --addresses memory,lds",
            "profile-summary @"),
    MLIR("x.mlir", "", "profile-summary @ --to llvm", "profile-summary @ --into @"),
    PROFILE("x.prof", "", "profile-summary @");

    static final int MOST_BYTES = 16_384;

    private static final Pattern OUR_FAULT = Pattern.compile("(?m)^wavesmith: error: (internal error|out of memory)");
    private static final List<String> DECODED_FILES =
            List.of("filenames.json", "code.json", "se0_sm0_sl0_wv0.json", "occupancy.json");

    private final String file;
    private final String examples;
    private final String commandLines;

    FuzzTarget(String file, String examples, String... commands) {
        this.file = file;
        this.examples = examples;
        this.commandLines = String.join("\n", commands);
    }

    /** The starts of the examples, and the cases in the tests' resources: seeds, and those that once failed. */
    List<byte[]> seeds() throws IOException {
        Path root = Corpus.project().resolve("examples");
        Path kept = Corpus.project()
                .resolve("modules/cli/src/test/resources/dev/wavesmith/cli/fuzz/" + name().toLowerCase(Locale.ROOT));
        List<byte[]> seeds = new ArrayList<>();
        try (Stream<Path> shipped = Files.walk(root)
                        .filter(path -> root.getFileSystem()
                                .getPathMatcher("glob:" + examples)
                                .matches(root.relativize(path)));
                Stream<Path> own = Files.exists(kept) ? Files.list(kept) : Stream.empty()) {
            for (Path path : Stream.concat(shipped, own)
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList()) {
                byte[] bytes = Files.readAllBytes(path);
                seeds.add(Arrays.copyOf(bytes, Math.min(bytes.length, MOST_BYTES)));
            }
        }
        return seeds;
    }

    /** Puts the part of a capture that is not fuzzed in the folder. */
    void prepare(Path folder) throws IOException {
        Path gemm = Corpus.project().resolve("examples/gemm");
        if (this == TRACE)
            Files.copy(
                    gemm.resolve("synthetic_gfx942_code_object_id_1.out"), folder.resolve(CODE.file), REPLACE_EXISTING);
        if (this == CODE) Files.write(folder.resolve(TRACE.file), TRACE.seeds().get(1));
    }

    /** Runs the command that the input's hash picks. Any outcome will do, but for a fault of ours. */
    void run(byte[] input, Path folder) throws IOException {
        if (this == FUNCMAP) {
            Funcmap.parse(new String(input, ISO_8859_1), Diagnostics.IGNORE);
            return;
        }
        if (this == DECODED) {
            String[] lines = new String(input, ISO_8859_1).split("\n", DECODED_FILES.size());
            for (int i = 0; i < DECODED_FILES.size(); i++)
                Files.writeString(folder.resolve(DECODED_FILES.get(i)), i < lines.length ? lines[i] : "", ISO_8859_1);
        } else {
            Files.write(folder.resolve(file), input);
        }
        List<String> commands = commandLines.lines().toList();
        String command = commands.get(Math.floorMod(Arrays.hashCode(input), commands.size()));
        Outcome outcome = Wavesmith.runWith(
                new byte[0],
                Map.of("WAVESMITH_DEBUG", "1"),
                Stream.of(command.split(" ", -1))
                        .map(word -> word.equals("@") ? folder.resolve(file) : word.equals(".") ? folder : word)
                        .toList());
        if (OUR_FAULT.matcher(outcome.err()).find()) {
            throw new AssertionError(command + ": " + outcome.err());
        }
    }
}
