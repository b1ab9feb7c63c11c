package dev.wavesmith.iree.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.LongList;
import dev.wavesmith.base.Texts;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.perfetto.TraceWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object, split into its members but not decoded. Most members go into the trace as they stand, which takes a
 * fraction of the time that a parser's tokens would. Text with escapes is left to Jackson.
 */
final class JsonRow {
    private static final int LONGEST_SAFE_NUMBER = 18;
    /** The members that say what a row and its event are. */
    private static final Set<String> TITLES = Set.of("schema_version", "record_type", "key", "name");

    /** The error for a line that is not JSON, or that has a value of the wrong type. */
    static final class Malformed extends InputException {
        private static final long serialVersionUID = 1;

        final int line;

        Malformed(int line, String fault) {
            super(fault);
            this.line = line;
        }
    }

    private static final class Escapes {
        static final JsonFactory JSON = new JsonFactory();
    }

    private byte[] bytes = new byte[0];
    private int length;
    private int line = -1;
    private int at;

    private int count;
    // Rows of one type have the same names, so those of the row before are kept and only compared.
    private byte[][] names = new byte[0][];
    private String[] keys = {};
    private int[] hashes = {};
    private boolean[] titles = {};
    private int[] starts = {};
    private int[] ends = {};

    /** Reads an object from a file. If {@code lastName} is not null, it stops after the member of that name. */
    JsonRow load(MemorySegment file, long offset, int size, int lineNumber, @Nullable String lastName) {
        if (bytes.length < size) bytes = new byte[Math.max(size, 2 * bytes.length)];
        MemorySegment.copy(file, ValueLayout.JAVA_BYTE, offset, bytes, 0, size);
        length = size;
        line = lineNumber;
        at = 0;
        count = 0;
        expect('{');
        for (boolean more = !accept('}'); more; more = accept(',') || !expect('}')) {
            readMember();
            if (lastName != null && keys[count - 1].equals(lastName)) return this;
        }
        if (skipSpace() < length) throw malformed("text follows the object");
        return this;
    }

    int line() {
        return line;
    }

    /** What {@link #load} has just read, with a character for each byte. */
    String consumed() {
        return new String(bytes, 0, at, ISO_8859_1);
    }

    /** Whether the member is there and not null. */
    boolean has(String name) {
        return find(name) >= 0;
    }

    /** An integer, whose 64 bits may be signed or not; 0 if it is absent. */
    long number(String name) {
        int member = find(name);
        return member < 0 ? 0 : integer(starts[member], ends[member]);
    }

    /** A 32-bit ordinal, or {@code absent} if it is missing or all ones. */
    long ordinal(String name, long absent) {
        long ordinal = has(name) ? number(name) : Field.NONE;
        return ordinal == Field.NONE ? absent : ordinal;
    }

    boolean flag(String name, boolean absent) {
        int member = find(name);
        return member < 0 ? absent : bytes[starts[member]] != 'f';
    }

    /** A string, or any other value as it is written; {@code absent} if it is missing or empty. */
    String text(String name, String absent) {
        int member = find(name);
        String text = member < 0 ? "" : text(member);
        return text.isEmpty() ? absent : text;
    }

    BigDecimal decimal(String name) {
        return parse(text(name, "0"));
    }

    long[] numbers(String name) {
        LongList numbers = new LongList();
        int[] bounds = elements(name);
        for (int i = 0; i < bounds.length; i += 2) numbers.add(integer(bounds[i], bounds[i + 1]));
        return numbers.toArray();
    }

    List<JsonRow> objects(String name) {
        List<JsonRow> objects = new ArrayList<>();
        int[] bounds = elements(name);
        for (int i = 0; i < bounds.length; i += 2) {
            objects.add(
                    new JsonRow().load(MemorySegment.ofArray(bytes), bounds[i], bounds[i + 1] - bounds[i], line, null));
        }
        return objects;
    }

    /** Gives the next event all members as annotations, but the titles. */
    void annotateAll(TraceWriter trace) {
        for (int i = 0; i < count; i++) {
            if (!titles[i]) annotate(trace, names[i], i);
        }
    }

    /** Gives the next event one member as an annotation of another name, if the row has it. */
    void annotate(TraceWriter trace, String annotation, String name) {
        int member = find(name);
        if (member >= 0) annotate(trace, annotation.getBytes(UTF_8), member);
    }

    static void annotate(TraceWriter trace, byte[] name, BigInteger value) {
        if (value.bitLength() < Long.SIZE) trace.annotate(name, value.longValue());
        else if (value.signum() > 0 && value.bitLength() == Long.SIZE) trace.annotateUnsigned(name, value.longValue());
        else annotate(trace, name, value.toString());
    }

    private static void annotate(TraceWriter trace, byte[] name, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        trace.annotate(name, utf8, 0, utf8.length);
    }

    private void annotate(TraceWriter trace, byte[] name, int member) {
        int start = starts[member];
        int end = ends[member];
        switch (bytes[start]) {
            case 'n', '{' -> {}
            case 't', 'f' -> trace.annotate(name, bytes[start] == 't');
            case '[' -> annotate(trace, name, text(member).replace(", ", ",").replace(",", ", "));
            case '"' -> {
                if (hasEscapes(start, end)) annotate(trace, name, text(member));
                else trace.annotate(name, bytes, start + 1, end - start - 2);
            }
            default -> {
                long plain = plainNumber(start, end);
                if (plain >= 0) trace.annotate(name, plain);
                else annotateNumber(trace, name, text(member));
            }
        }
    }

    private void annotateNumber(TraceWriter trace, byte[] name, String number) {
        BigDecimal value = parse(number);
        if (value.scale() == 0) annotate(trace, name, value.toBigInteger());
        else trace.annotateDouble(name, value.doubleValue());
    }

    private int find(String name) {
        int hash = name.hashCode();
        for (int i = 0; i < count; i++) {
            if (hashes[i] == hash && keys[i].equals(name)) return bytes[starts[i]] == 'n' ? -1 : i;
        }
        return -1;
    }

    private String text(int member) {
        int start = starts[member];
        int size = ends[member] - start;
        if (bytes[start] != '"') return new String(bytes, start, size, UTF_8);
        if (!hasEscapes(start, start + size)) return new String(bytes, start + 1, size - 2, UTF_8);
        try (JsonParser parser = Escapes.JSON.createParser(bytes, start, size)) {
            parser.nextToken();
            return parser.getText();
        } catch (IOException e) {
            throw malformed("a string is not valid");
        }
    }

    private boolean hasEscapes(int start, int end) {
        for (int i = start; i < end; i++) {
            if (bytes[i] == '\\') return true;
        }
        return false;
    }

    private long integer(int start, int end) {
        long plain = plainNumber(start, end);
        return plain >= 0
                ? plain
                : parse(new String(bytes, start, end - start, UTF_8)).longValue();
    }

    /** The value of a short run of digits, or -1. */
    private long plainNumber(int start, int end) {
        if (end - start > LONGEST_SAFE_NUMBER) return -1;
        long value = 0;
        for (int i = start; i < end; i++) {
            int digit = bytes[i] - '0';
            if (digit < 0 || digit > 9) return -1;
            value = 10 * value + digit;
        }
        return value;
    }

    private BigDecimal parse(String number) {
        final int widestDouble = 400;
        try {
            BigDecimal value = number.length() < widestDouble ? new BigDecimal(number) : null;
            if (value == null || Math.abs((long) value.scale()) > widestDouble)
                throw malformed("a number is too large");
            return value;
        } catch (NumberFormatException e) {
            throw malformed(Texts.shorten(number, 40) + " is not a number");
        }
    }

    /** The start and the end of each element of an array. Only for a row that one thread owns. */
    private int[] elements(String name) {
        int member = find(name);
        if (member < 0) return new int[0];
        IntStream.Builder bounds = IntStream.builder();
        at = starts[member];
        expect('[');
        for (boolean more = !accept(']'); more; more = accept(',') || !expect(']'))
            bounds.add(skipSpace()).add(skipValue());
        return bounds.build().toArray();
    }

    private void readMember() {
        if (count == names.length) grow();
        expect('"');
        byte[] known = names[count];
        int end = known == null ? length : at + known.length;
        if (end < length && bytes[end] == '"' && Arrays.equals(bytes, at, end, known, 0, end - at)) at = end + 1;
        else readName();
        expect(':');
        starts[count] = skipSpace();
        ends[count++] = skipValue();
    }

    private void readName() {
        names[count] = Arrays.copyOfRange(bytes, at, skipString() - 1);
        keys[count] = new String(names[count], ISO_8859_1);
        hashes[count] = keys[count].hashCode();
        titles[count] = TITLES.contains(keys[count]);
    }

    private void grow() {
        int capacity = Math.max(16, 2 * count);
        names = Arrays.copyOf(names, capacity);
        keys = Arrays.copyOf(keys, capacity);
        titles = Arrays.copyOf(titles, capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
    }

    private int skipValue() {
        int start = at;
        int end = start;
        while (end < length && bytes[end] >= '0' && bytes[end] <= '9') end++;
        at = end;
        for (int depth = 0; at < length; ) {
            byte next = bytes[at];
            if (depth == 0 && (next == ',' || next == '}' || next == ']' || next <= ' ')) break;
            at++;
            if (next == '"') skipString();
            else if (next == '{' || next == '[') depth++;
            else if (next == '}' || next == ']') depth--;
        }
        if (at == start) throw malformed("a value is missing");
        return at;
    }

    /** Moves past the quote that ends a string. */
    private int skipString() {
        for (int i = at; i < length; i++) {
            if (bytes[i] == '"') {
                at = i + 1;
                return at;
            }
            if (bytes[i] == '\\') i++;
        }
        throw malformed("a string does not end");
    }

    private int skipSpace() {
        while (at < length && bytes[at] <= ' ' && bytes[at] >= 0) at++;
        return at;
    }

    private boolean accept(char symbol) {
        if (skipSpace() == length || bytes[at] != symbol) return false;
        at++;
        return true;
    }

    private boolean expect(char symbol) {
        if (!accept(symbol)) throw malformed("expected '" + symbol + "' at column " + (at + 1));
        return true;
    }

    private Malformed malformed(String fault) {
        return new Malformed(line, fault);
    }
}
