package dev.wavesmith.codeobject.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Tools;
import org.junit.jupiter.api.Test;

class DemanglerTest {
    @Test
    void agreesWithLlvmOnNewTypesAndLongNames() {
        for (String name : new String[] {"_Z4gemmPDF16bPKDF16_", "_Z4tileI" + "Li128E".repeat(400) + "EvPf"}) {
            assertThat(Demangler.demangle(name))
                    .isNotEqualTo(name)
                    .isEqualTo(Tools.run("llvm-cxxfilt-22", name).ok().strip());
        }
    }

    @Test
    void otherNamesStay() {
        assertThat(Demangler.demangle("f")).isEqualTo("f");
        assertThat(Demangler.demangle("_Z9short")).isEqualTo("_Z9short");
    }

    @Test
    void deepNestingDoesNotOverflowTheNativeStack() {
        assertThat(Demangler.demangle("_Z1f" + "P".repeat(60_000) + "i")).startsWith("f(int***");
        assertThat(Demangler.demangle("_Z1f" + "I1a".repeat(20_000))).startsWith("_Z1f");
    }
}
