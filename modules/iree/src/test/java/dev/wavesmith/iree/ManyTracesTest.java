package dev.wavesmith.iree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** {@code att} shares a bundle's traces out among threads. */
class ManyTracesTest {
    private static final int HEADER_BYTES = 24;
    private static final int BUNDLE_BYTES = 2 << 20;

    @Test
    void aRepeatedSessionPrintsItsTracesAgainInTheirOrder() throws IOException {
        byte[] once = Files.readAllBytes(Corpus.project().resolve("examples/iree/traced.ireeprof"));
        int copies = 2 + BUNDLE_BYTES / once.length;
        ByteArrayOutputStream many = new ByteArrayOutputStream();
        // The header ends in the file's length, which may be left as 0.
        many.write(once, 0, HEADER_BYTES - Long.BYTES);
        many.writeBytes(new byte[Long.BYTES]);
        for (int i = 0; i < copies; i++) many.write(once, HEADER_BYTES, once.length - HEADER_BYTES);

        String expected = att(once);
        assertThat(expected).contains("att_instruction");
        assertThat(att(many.toByteArray())).isEqualTo(expected.repeat(copies));
    }

    private static String att(byte[] bundle) {
        return Run.of(IreeProfile::run, bundle, "att", "--format=jsonl", "-").ok();
    }
}
