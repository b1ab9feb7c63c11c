package dev.wavesmith.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    private static final String AWKWARD = "=sum(\"a\",\n\033[31m)";

    @TempDir
    Path folder;

    @Test
    void aNameStaysTextInEveryFormat() {
        assertThat(table(Format.CSV)).isEqualTo("name,n\n\"'=sum(\"\"a\"\",\n\033[31m)\",-7\n");
        assertThat(table(Format.JSONL))
                .isEqualToIgnoringCase("{\"name\":\"=sum(\\\"a\\\",\\n\\u001b[31m)\",\"n\":-7}\n");
        assertThat(table(Format.TEXT)).isEqualTo("name               n\n=sum(\"a\",??[31m)  -7\n");
    }

    @Property(seed = "1")
    void numbersAreWrittenAsJavaWritesThem(@ForAll long number) {
        assertThat(new TextBuffer().append(number).append(' ').appendUnsigned(number))
                .hasToString(number + " " + Long.toUnsignedString(number));
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("out.txt"), "old");
        assertThatThrownBy(() -> OutputFile.write(file, List.of(), out -> {
                    out.write('n');
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("out.txt", "space left");
        assertThat(file).hasContent("old");
        try (Stream<Path> entries = Files.list(folder)) {
            assertThat(entries).containsExactly(file);
        }
    }

    @Test
    void anInputIsNotReplacedThroughALink() throws IOException {
        Path input = Files.writeString(folder.resolve("in.att"), "trace");
        Path link = Files.createSymbolicLink(folder.resolve("link"), input);
        assertThatThrownBy(() -> OutputFile.write(link, List.of(input), out -> out.write('x')))
                .hasMessageContaining("is an input");
        assertThat(input).hasContent("trace");
    }

    private static String table(Format format) {
        TextBuffer out = new TextBuffer();
        try (Table table = Table.open(format, out, List.of(Column.text("name"), Column.number("n")))) {
            table.add(AWKWARD).add(-7).endRow();
        }
        return out.toString();
    }
}
