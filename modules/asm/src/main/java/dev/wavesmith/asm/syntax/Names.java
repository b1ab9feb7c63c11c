package dev.wavesmith.asm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the one {@link Name} for a run of bytes, without making a string. */
final class Names {
    private static final int GOLDEN_RATIO = 0x9e3779b9;

    private @Nullable Name[] slots = new Name[1 << 11];
    private int size;

    static int mix(int hash, int next) {
        return (hash + next) * GOLDEN_RATIO;
    }

    Name get(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return get(bytes, 0, bytes.length);
    }

    Name get(byte[] text, int from, int to) {
        int hash = 0;
        for (int at = from; at < to; at++) hash = mix(hash, text[at]);
        return get(text, from, to, hash);
    }

    /** For a caller that has folded the bytes with {@link #mix} while it scanned them. */
    Name get(byte[] text, int from, int to, int hash) {
        int slot = firstSlot(hash);
        for (Name name = slots[slot]; name != null; name = slots[slot]) {
            if (name.hash == hash && isSpelled(name.bytes, text, from, to)) return name;
            slot = (slot + 1) & (slots.length - 1);
        }
        return add(new Name(Arrays.copyOfRange(text, from, to), hash), slot);
    }

    private Name add(Name name, int slot) {
        slots[slot] = name;
        if (++size * 2 > slots.length) grow();
        return name;
    }

    /** Words are too short for {@code Arrays.equals} to repay its set-up. */
    private static boolean isSpelled(byte[] word, byte[] text, int from, int to) {
        if (word.length != to - from) return false;
        for (int i = 0; i < word.length; i++) {
            if (word[i] != text[from + i]) return false;
        }
        return true;
    }

    private int firstSlot(int hash) {
        return hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    private void grow() {
        @Nullable Name[] old = slots;
        slots = new Name[old.length * 4];
        for (Name name : old) {
            if (name == null) continue;
            int slot = firstSlot(name.hash);
            while (slots[slot] != null) slot = (slot + 1) & (slots.length - 1);
            slots[slot] = name;
        }
    }
}
