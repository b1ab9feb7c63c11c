package dev.wavesmith.codeobject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codeobject.disasm.Disassembler;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.disasm.MachineInstruction.Reading;
import dev.wavesmith.codeobject.elf.ElfFile;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The code objects of real captures, against what rocprofv3 and AMD's decoder listed for them. */
class CorpusTest {
    private static final Pattern STATS_ROW = Pattern.compile("(\\d+),(\\d+),\"([^\"]*)\",.*");

    @Test
    void everyListedInstructionAndFunctionReadsTheSame() throws IOException {
        int compared = 0;
        for (Path folder : Corpus.cases("sqtt")) {
            Map<String, CodeObject> objects = codeObjects(folder);
            if (objects.isEmpty() || Files.exists(folder.resolve("expected/isa_listing.tsv"))) continue;
            for (Matcher row : statsRows(folder)) {
                CodeObject code = objects.get(row.group(1));
                long address = Long.parseLong(row.group(2));
                String text = row.group(3).startsWith("; ")
                        ? "; " + code.functionAt(address).orElseThrow().name()
                        : code.instructionAt(address).orElseThrow().text();
                assertThat(text).as("%s at %d", code.name(), address).isEqualTo(row.group(3));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(6_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx1100_ops", "gfx1200_ops"})
    void encodingsThatLlvmRejectsAreWalkedToTheEnd(String name) throws IOException {
        Path folder = Corpus.path("sqtt/" + name);
        CodeObject code = codeObjects(folder).get("1");
        Disassembler withoutLlvm = Disassembler.withoutLlvm(code.target());
        ByteBuffer text = ElfFile.buffer(code.section(".text").orElseThrow());
        long start = code.codeSections().getFirst().address();
        Opcodes opcodes = Opcodes.of(code.target());
        List<String> normalised = new ArrayList<>();
        for (String line : Files.readAllLines(folder.resolve("expected/isa_listing.tsv"))) {
            String[] cells = line.split("\t", -1);
            long address = Long.parseLong(cells[2]);
            String mnemonic = cells[4].split(" ", -1)[0];
            MachineInstruction instruction = code.instructionAt(address).orElseThrow();
            MachineInstruction raw = withoutLlvm.decode(text, (int) (address - start), address);

            assertThat(instruction.size()).as(line).isEqualTo(Integer.parseInt(cells[3]));
            assertThat(raw.size()).as(line).isEqualTo(instruction.size());
            // The gfx1100 case also tries scalar float instructions that only later targets have.
            Opcode opcode = opcodes.find(mnemonic);
            assertThat(raw.kind()).as(line).isEqualTo(opcode == null ? Kind.SALU : coarse(opcode.kind()));
            assertThat(instruction.kind()).as(line).isEqualTo(opcode == null ? Kind.SALU : opcode.kind());
            if (!raw.mnemonic().isEmpty()) assertThat(raw.mnemonic()).as(line).isEqualTo(mnemonic);
            if (instruction.reading() != Reading.RAW)
                assertThat(instruction.mnemonic()).as(line).startsWith(mnemonic);
            if (instruction.reading() == Reading.NORMALISED) normalised.add(instruction.text());
        }
        assertThat(normalised).hasSizeGreaterThan(100).contains("ds_add_rtn_u64 v[32:33], v0, v[48:49]");
    }

    @Test
    void aFileWithABlankHeaderNeedsATarget() {
        CodeObject blank = CodeObject.open(Corpus.path("sqtt/gfx1100_lds_sync/0_gfx1100_code_object_id_1.out"));

        assertThat(blank.hasTarget()).isFalse();
        assertThat(blank.functions()).isEmpty();
        assertThat(blank.loadedSize()).isEqualTo(1152);
        assertThat(blank.assuming(Target.GFX1100)
                        .instructionAt(284)
                        .orElseThrow()
                        .text())
                .isEqualTo("s_barrier");
    }

    @Test
    void copiesHaveOneIdentity() {
        String reuse = "sqtt/gfx942_global_load_reuse/3466204_gfx942_code_object_id_";
        ContentId blit = CodeObject.open(Corpus.path(reuse + "2.out")).contentId();
        Path copy = Corpus.path("sqtt/gfx942_global_load_small/3466414_gfx942_code_object_id_2.out");

        assertThat(CodeObject.open(copy).contentId()).isEqualTo(blit).hasSameHashCodeAs(blit);
        assertThat(CodeObject.open(Corpus.path(reuse + "1.out")).contentId()).isNotEqualTo(blit);
    }

    private static Kind coarse(Kind kind) {
        return kind.isVectorAlu() ? Kind.VALU : kind;
    }

    private static Map<String, CodeObject> codeObjects(Path folder) throws IOException {
        Map<String, CodeObject> objects = new HashMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(f -> f.toString().endsWith(".out")).toList()) {
                String[] parts = file.getFileName().toString().split("[_.]", -1);
                objects.put(parts[5], CodeObject.open(file).assuming(Target.named(parts[1])));
            }
        }
        return objects;
    }

    private static List<Matcher> statsRows(Path folder) throws IOException {
        List<Matcher> rows = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder.resolve("expected"))) {
            for (Path file : files.filter(f -> f.endsWith("stats.csv")).toList()) {
                Files.readAllLines(file).stream()
                        .map(STATS_ROW::matcher)
                        .filter(Matcher::matches)
                        .forEach(rows::add);
            }
        }
        return rows;
    }
}
