package dev.wavesmith.iree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wavesmith.testkit.Corpus;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every run in the corpus gives the recorded stdout and exit status, unless a {@link Difference} says why not. */
class RecordedRunsTest {
    @TestFactory
    Stream<DynamicTest> runs(@TempDir Path scratch) {
        return all().map(recorded -> {
            Optional<Difference> difference = Stream.of(Difference.values())
                    .filter(known -> known.explains(recorded))
                    .findFirst();
            String name = recorded.name() + ": " + recorded.arguments();
            return difference.isEmpty()
                    ? dynamicTest(name, () -> recorded.assertSame(recorded.run()))
                    : dynamicTest(
                            name + " " + difference.get(),
                            () -> difference.get().check(recorded, recorded.run(), scratch));
        });
    }

    @Test
    void theDeviationOfLongKernelsIsTheTrueOne() {
        assertThat(Run.profile("dispatch", Recorded.bundle("gpu-long-kernels")).ok())
                .contains(" stddev=11863959547.829 ");
    }

    private static Stream<Recorded> all() {
        return Corpus.cases("ireeprof").stream().flatMap(folder -> Recorded.of(folder).stream());
    }
}
