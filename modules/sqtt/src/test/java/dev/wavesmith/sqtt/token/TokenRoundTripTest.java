package dev.wavesmith.sqtt.token;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The encoder against the reader, and the three ways of reading against each other. */
class TokenRoundTripTest {
    private record Token(TokenType type, long time, Map<Field, Long> fields) {}

    /** The encoder writes these itself, to make time pass. */
    private static final Set<TokenType> FILLERS = EnumSet.of(
            TokenType.HEADER,
            TokenType.NOP,
            TokenType.TIME,
            TokenType.MEDIUM_TIME,
            TokenType.TIMESTAMP,
            TokenType.MISC);

    @Property(tries = 100, seed = "1")
    void everyTokenComesBackWithItsFieldsAndTime(@ForAll Family family, @ForAll long seed) {
        Random random = new Random(seed);
        List<Layout> layouts = family.format().layouts().stream()
                .filter(layout -> !FILLERS.contains(layout.type()))
                .toList();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<Token> written = new ArrayList<>();
        try (TokenEncoder encoder = new TokenEncoder(Header.of(family, 1, 0), bytes)) {
            for (int i = 0; i < 300; i++)
                written.add(write(encoder, layouts.get(random.nextInt(layouts.size())), random));
        }

        TokenReader reader = new TokenReader(MemorySegment.ofArray(bytes.toByteArray()));
        List<Token> read = new ArrayList<>();
        while (reader.next()) {
            if (!FILLERS.contains(reader.type())) read.add(current(reader));
        }
        assertThat(reader.header().family()).isEqualTo(family);
        assertThat(read).isEqualTo(written);
        assertThat(reader.isCutOff()).isFalse();
    }

    @Property(tries = 40, seed = "2")
    void batchesAndTheScanAgreeWithTheReaderOnAnyBytes(@ForAll Family family, @ForAll long seed) {
        Random random = new Random(seed);
        MemorySegment trace = noise(family, random);
        Set<TokenType> kept = EnumSet.allOf(TokenType.class);
        // Batches leave out the MISC tokens of gfx9 that only make time pass.
        kept.removeIf(type -> type == TokenType.MISC || type == TokenType.TIME || random.nextInt(4) == 0);

        List<String> expected = new ArrayList<>();
        Map<TokenType, Long> counts = new EnumMap<>(Map.of(TokenType.HEADER, 1L));
        List<Long> rareOffsets = new ArrayList<>();
        TokenReader single = new TokenReader(trace);
        while (single.next()) {
            counts.merge(single.type(), 1L, Long::sum);
            if (single.type().isRegisterOrEvent()) rareOffsets.add(single.bitOffset());
            if (kept.contains(single.type()))
                expected.add(single.type() + " " + single.time() + " " + single.get(Field.SLOT));
        }

        List<String> batched = new ArrayList<>();
        TokenReader reader = new TokenReader(trace, kept);
        TokenBatch batch = new TokenBatch(256);
        for (boolean more = true; more; ) {
            more = reader.fill(batch);
            for (int i = 0; i < batch.size(); i++) {
                batched.add(batch.type(i) + " " + batch.time(i) + " "
                        + family.format().bits(batch.type(i), Field.SLOT).of(batch.word(i)));
            }
        }
        assertThat(batched).isEqualTo(expected);

        List<Long> scanned = new ArrayList<>();
        assertThat(TokenScan.count(trace, (_, _, offset) -> scanned.add(offset)))
                .isEqualTo(counts);
        assertThat(scanned).isEqualTo(rareOffsets);
    }

    private static Token write(TokenEncoder encoder, Layout layout, Random random) {
        TokenEncoder.Token token = encoder.token(layout.type());
        Map<Field, Long> fields = new EnumMap<>(Field.class);
        for (Field field : layout.fields()) {
            if (field == Field.DELTA) continue;
            long value = random.nextLong() & layout.bits(field).mask();
            fields.put(field, value);
            token.set(field, value);
        }
        long time = encoder.time() + encoder.format().tick() * (4L + random.nextInt(1 << random.nextInt(16)));
        token.at(time);
        return new Token(layout.type(), time, fields);
    }

    private static Token current(TokenReader reader) {
        Map<Field, Long> fields = new EnumMap<>(Field.class);
        for (Field field : reader.layout().fields()) {
            if (field != Field.DELTA) fields.put(field, reader.get(field));
        }
        return new Token(reader.type(), reader.time(), fields);
    }

    private static MemorySegment noise(Family family, Random random) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new TokenEncoder(Header.of(family, 1, 0), bytes).close();
        byte[] noise = new byte[random.nextInt(80_000)];
        random.nextBytes(noise);
        bytes.writeBytes(noise);
        return MemorySegment.ofArray(bytes.toByteArray());
    }
}
