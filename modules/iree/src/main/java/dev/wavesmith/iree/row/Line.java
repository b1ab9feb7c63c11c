package dev.wavesmith.iree.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Name;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The text of the latest row of one shape. Most of a row is fixed text and values that repeat, so the next one is made
 * by changing only what differs. One thread uses it at a time.
 */
final class Line<T> {
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final int MOST_DIGITS = 18;
    /** The least number with each count of digits. */
    private static final long[] LEAST = new long[MOST_DIGITS + 2];

    private static final long EIGHT_DIGITS = 100_000_000;
    /** Digits are written as whole words, which may start this far before the text. */
    private static final int MARGIN = Long.BYTES;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static {
        for (int digits = 2; digits < LEAST.length; digits++) LEAST[digits] = Math.max(1, LEAST[digits - 1]) * 10;
    }

    /** Which sections of the template are printed. */
    final long shape;

    private final boolean json;
    private final TextBuffer scratch = new TextBuffer();
    private final List<Value<T>> values;
    // For each value, where it stands in the text and what it last was.
    private final int[] starts;
    private final int[] lengths;
    private final long[] numbers;
    private final @Nullable Name[] names;
    private final Value.@Nullable Bits<T>[] bits;
    private byte[] text;
    private int size;
    private boolean blank = true;

    /** @param literals the fixed text before each value, and after the last */
    @SuppressWarnings("unchecked")
    Line(long shape, boolean json, List<byte[]> literals, List<Value<T>> values) {
        this.shape = shape;
        this.json = json;
        this.values = values;
        starts = new int[values.size()];
        lengths = new int[values.size()];
        numbers = new long[values.size()];
        names = new Name[values.size()];
        bits = (Value.Bits<T>[]) new Value.Bits<?>[values.size()];
        scratch.spaces(MARGIN);
        for (int i = 0; i < values.size(); i++) {
            starts[i] = scratch.append(literals.get(i)).size();
            if (values.get(i) instanceof Value.Bits<T> number) bits[i] = number;
        }
        text = scratch.append(literals.getLast()).toByteArray();
        size = text.length;
    }

    void print(T row, @Nullable Entry record, TextBuffer out) {
        for (int i = 0; i < bits.length; i++) {
            Value.Bits<T> value = bits[i];
            if (value == null) {
                setText(i, row);
                continue;
            }
            long number = value.of(row, record);
            if (number != numbers[i] || blank) setBits(i, value, number);
        }
        blank = false;
        out.append(text, MARGIN, size - MARGIN);
    }

    private void setBits(int i, Value.Bits<T> value, long number) {
        Value.Form form = value.form();
        if ((form == Value.Form.UNSIGNED || form == Value.Form.SIGNED)
                && number >= 0
                && number < LEAST[MOST_DIGITS + 1]) {
            setDigits(i, number);
        } else {
            setOther(i, value, number);
        }
        numbers[i] = number;
    }

    private void setDigits(int i, long number) {
        int digits = lengths[i];
        if (digits > MOST_DIGITS || number < LEAST[digits] || number >= LEAST[digits + 1]) {
            digits = 1;
            while (number >= LEAST[digits + 1]) digits++;
            resize(i, digits);
        }
        for (; digits > Long.BYTES; digits -= Long.BYTES) {
            long rest = number / EIGHT_DIGITS;
            WORD.set(text, starts[i] + digits - Long.BYTES, eightDigits(number - rest * EIGHT_DIGITS));
            number = rest;
        }
        int at = starts[i] + digits - Long.BYTES;
        long mask = -1L << ((Long.BYTES - digits) * Byte.SIZE);
        WORD.set(text, at, ((long) WORD.get(text, at) & ~mask) | (eightDigits(number) & mask));
    }

    /** Splits a number into halves, quarters and digits, each step for all parts at once and with no branch. */
    private static long eightDigits(long number) {
        long high = number / 10_000;
        long halves = high | (number - high * 10_000) << 32;
        long hundreds = ((halves * 10_486) >>> 20) & 0x7F_0000_007FL;
        long quarters = hundreds | (halves - hundreds * 100) << 16;
        long tens = ((quarters * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens | (quarters - tens * 10) << 8 | 0x3030_3030_3030_3030L;
    }

    private void setOther(int i, Value.Bits<T> value, long number) {
        scratch.clear();
        switch (value.form()) {
            case UNSIGNED -> scratch.appendUnsigned(number);
            case SIGNED -> scratch.append(number);
            case FLAG -> scratch.append(number != 0 ? TRUE : FALSE);
            case LABEL ->
                scratch.append(bytes(Objects.requireNonNull(value.field()).label(number)));
            case DECIMAL -> Decimals.appendFixed(scratch, Double.longBitsToDouble(number), value.places());
        }
        setScratch(i);
    }

    @SuppressWarnings("ReferenceEquality") // Names come from the catalog, and an equal copy is only written again.
    private void setText(int i, T row) {
        if (values.get(i) instanceof Value.Text<T>(Columns.Naming<T> naming)) {
            Name name = naming.name(row);
            if (name == names[i] && !blank) return;
            names[i] = name;
            byte[] bytes = name == null ? NULL : bytes(name);
            resize(i, bytes.length);
            System.arraycopy(bytes, 0, text, starts[i], bytes.length);
        } else if (values.get(i) instanceof Value.Written<T> written) {
            scratch.clear();
            written.writer().accept(row, scratch);
            setScratch(i);
        }
    }

    private byte[] bytes(Name name) {
        return json ? name.json() : name.bytes();
    }

    private void setScratch(int i) {
        resize(i, scratch.size());
        scratch.copyTo(text, starts[i]);
    }

    private void resize(int i, int length) {
        int more = length - lengths[i];
        if (more == 0) return;
        if (size + more > text.length) text = Arrays.copyOf(text, 2 * (size + more));
        int end = starts[i] + lengths[i];
        System.arraycopy(text, end, text, end + more, size - end);
        size += more;
        lengths[i] = length;
        for (int later = i + 1; later < starts.length; later++) starts[later] += more;
    }
}
