package dev.wavesmith.sqtt.token;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bytes whose meaning the unit tests of AMD's decoder state. For gfx10 and MI400 there is no other evidence. */
class KnownBytesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GFX10 | AB03               | VALU_INST  | 5    | SLOT=7
            GFX10 | 93D26A             | IMM_ONE    | 4    | SLOT=13
            GFX10 | EC56C51E           | WAVE_START | 3    | ARRAY=1 SIMD=2 CU=5 SLOT=10 PIPE=2 ME=1 COUNT=15
            GFX10 | 753E06             | WAVE_END   | 3    | ARRAY=0 SIMD=3 CU=7 SLOT=12
            GFX10 | D24F05             | INST       | 5    | SLOT=15 OP=42
            GFX10 | B018               | VALU_INST  | 1    | SLOT=3
            GFX10 | A88300             | VALU_INST  | 14   | SLOT=1
            GFX11 | E304               | VALU_INST  | 4    | SLOT=9
            GFX12 | B305               | VALU_INST  | 6    | SLOT=11
            GFX12 | AC183432           | WAVE_START | 1    | ARRAY=1 SIMD=0 CU=6 SLOT=8 PIPE=3 COUNT=25
            MI400 | 03                 | VALU_INST  | 1    | RECENT=0
            MI400 | 0082C300           | INST       | 0    | SLOT=7 OP=12
            MI400 | 0E02D300           | INST       | 1    | SLOT=6 OP=13
            MI400 | 2100000000000000AB | NEW_PC     | 0    | PC=0x2B000000000000
            MI400 | 01803E0000000000   | TIMESTAMP  | 1000 | LOST=0 REALTIME=0
            MI400 | 01813E0000000000   | TIMESTAMP  | 1000 | LOST=1
            MI400 | 8190785634120000   | TIMESTAMP  | 0    | REALTIME=1 STAMP=0x123456789
            """)
    void theLastTokenOf(Family family, String hex, TokenType type, long time, String fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new TokenEncoder(Header.of(family, 0, 0), bytes).close();
        bytes.writeBytes(HexFormat.of().parseHex(hex));
        TokenReader reader = new TokenReader(MemorySegment.ofArray(bytes.toByteArray()));
        while (reader.type() != type) assertThat(reader.next()).isTrue();

        assertThat(reader.time()).isEqualTo(time);
        for (String field : fields.split(" ", -1)) {
            String[] pair = field.split("=", -1);
            assertThat(reader.get(Field.valueOf(pair[0]))).as(field).isEqualTo(Long.decode(pair[1]));
        }
    }

    @Test
    void aValuTokenOfMi400NamesOneOfTheLatestFiveWaves() {
        RecentWaves recent = new RecentWaves();
        for (int slot : List.of(4, 5, 6, 7, 8, 9)) recent.moveToFront(slot);
        List<Integer> taken = new ArrayList<>();
        for (int code : List.of(0, 4, 8, 12, 14, 0, 4)) taken.add(recent.take(code));
        assertThat(taken).containsExactly(9, 8, 7, 6, 5, 5, 6);
    }
}
