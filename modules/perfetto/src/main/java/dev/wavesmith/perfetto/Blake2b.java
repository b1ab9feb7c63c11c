package dev.wavesmith.perfetto;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** BLAKE2b (RFC 7693) with a digest of 8 bytes, which the JDK lacks. IREE's renderer makes its ids with it. */
final class Blake2b {
    private static final int BLOCK = 128;
    private static final int ROUNDS = 12;
    /** Depth 1, fan-out 1, no key, and 8 bytes of digest. */
    private static final long PARAMETERS = 0x0101_0008L;

    private static final long[] IV = {
        0x6a09e667f3bcc908L, 0xbb67ae8584caa73bL, 0x3c6ef372fe94f82bL, 0xa54ff53a5f1d36f1L,
        0x510e527fade682d1L, 0x9b05688c2b3e6c1fL, 0x1f83d9abfb41bd6bL, 0x5be0cd19137e2179L
    };
    /** For each round the order of the block's words, one hex digit each. */
    private static final long[] SIGMA = {
        0x0123456789abcdefL, 0xea489fd61c02b753L, 0xb8c052fdae367194L, 0x7931dcbe265a40f8L, 0x905724afe1bc683dL,
        0x2c6a0b834d75fe19L, 0xc51fed4a0763928bL, 0xdb7ec13950f4862aL, 0x6fe9b308c2d714a5L, 0xa2847615fb9e3cd0L
    };

    private Blake2b() {}

    /** The digest, read as a little-endian number. */
    static long hash64(byte[] data) {
        int blocks = Math.max(1, Math.ceilDiv(data.length, BLOCK));
        long[] words = new long[blocks * BLOCK / Long.BYTES];
        ByteBuffer.wrap(Arrays.copyOf(data, blocks * BLOCK))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(words);
        long[] state = IV.clone();
        state[0] ^= PARAMETERS;
        for (int block = 0; block < blocks; block++) {
            long counted = Math.min(data.length, (block + 1L) * BLOCK);
            compress(state, words, block * BLOCK / Long.BYTES, counted, block == blocks - 1);
        }
        return state[0];
    }

    private static void compress(long[] state, long[] words, int first, long counted, boolean last) {
        long[] v = Arrays.copyOf(state, 16);
        System.arraycopy(IV, 0, v, 8, 8);
        v[12] ^= counted;
        if (last) v[14] = ~v[14];
        for (int round = 0; round < ROUNDS; round++) {
            long order = SIGMA[round % SIGMA.length];
            // Four steps mix the columns of the 4 x 4 state, and four its diagonals.
            for (int step = 0; step < 8; step++, order <<= 8) {
                int a = step & 3;
                int slant = step >> 2;
                long x = words[first + (int) (order >>> 60)];
                long y = words[first + (int) (order >>> 56 & 15)];
                mix(v, a, 4 + ((a + slant) & 3), 8 + ((a + 2 * slant) & 3), 12 + ((a + 3 * slant) & 3), x, y);
            }
        }
        for (int i = 0; i < 8; i++) state[i] ^= v[i] ^ v[i + 8];
    }

    private static void mix(long[] v, int a, int b, int c, int d, long x, long y) {
        v[a] += v[b] + x;
        v[d] = Long.rotateRight(v[d] ^ v[a], 32);
        v[c] += v[d];
        v[b] = Long.rotateRight(v[b] ^ v[c], 24);
        v[a] += v[b] + y;
        v[d] = Long.rotateRight(v[d] ^ v[a], 16);
        v[c] += v[d];
        v[b] = Long.rotateRight(v[b] ^ v[c], 63);
    }
}
