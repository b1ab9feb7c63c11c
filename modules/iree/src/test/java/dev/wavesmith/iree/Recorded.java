package dev.wavesmith.iree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.Texts;
import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.tukaani.xz.XZInputStream;

/** One line of a corpus case's cases.tsv: a run of IREE's own tool. */
record Recorded(Path folder, String arguments, int status, String stdout) {
    private static final Map<Path, Path> UNPACKED = new HashMap<>();

    static List<Recorded> of(Path folder) {
        return Texts.read(folder.resolve("cases.tsv"))
                .lines()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(cells -> new Recorded(folder, cells[0], Integer.parseInt(cells[1]), cells[2]))
                .toList();
    }

    static Path folder(String name) {
        return Corpus.path("ireeprof/" + name);
    }

    static Path bundle(String name) {
        return input(folder(name));
    }

    /** The recorded output of a case's run with these arguments. */
    static String text(String name, String arguments) {
        return of(folder(name)).stream()
                .filter(run -> run.arguments.equals(arguments))
                .findFirst()
                .orElseThrow()
                .text();
    }

    static synchronized Path input(Path folder) {
        Path packed = folder.resolve("input.ireeprof.xz");
        return Files.exists(packed)
                ? UNPACKED.computeIfAbsent(packed, Recorded::unpack)
                : folder.resolve("input.ireeprof");
    }

    static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return (file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String name() {
        return folder.getFileName().toString();
    }

    String command() {
        return arguments.split(" ", -1)[0];
    }

    String flag(String name, String absent) {
        return arguments.contains("--" + name + "=") ? arguments.replaceAll(".*--" + name + "=(\\S*).*", "$1") : absent;
    }

    String text() {
        return stdout.equals("-") || stdout.startsWith("sha256:")
                ? ""
                : new String(read(folder.resolve(stdout)), UTF_8);
    }

    Run run() {
        return runOn(input(folder));
    }

    Run runOn(Path bundle) {
        return Run.profile(Stream.of(arguments.split(" ", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.equals("input.ireeprof") ? bundle : word)
                .toArray());
    }

    void assertSame(Run run) throws NoSuchAlgorithmException {
        assertThat(run.status()).as(run.err()).isEqualTo(status);
        if (stdout.startsWith("sha256:")) {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(run.bytes());
            assertThat("sha256:" + HexFormat.of().formatHex(digest)).isEqualTo(stdout);
        } else {
            byte[] expected = stdout.equals("-") ? new byte[0] : read(folder.resolve(stdout));
            assertSameLines(run.stdout().toString(ISO_8859_1), new String(expected, ISO_8859_1));
        }
    }

    /** Fails with the first line that differs, and not with megabytes. */
    static void assertSameLines(String actual, String expected) {
        if (actual.equals(expected)) return;
        String[] ours = actual.split("\n", -1);
        String[] theirs = expected.split("\n", -1);
        int line = Arrays.mismatch(ours, theirs);
        assertThat(line < ours.length ? ours[line] : null)
                .as("line %d", line + 1)
                .isEqualTo(line < theirs.length ? theirs[line] : null);
    }

    private static Path unpack(Path packed) {
        try (InputStream in = new XZInputStream(Files.newInputStream(packed))) {
            Path file = Files.createTempFile("wavesmith-", ".ireeprof");
            file.toFile().deleteOnExit();
            return Files.write(file, in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
