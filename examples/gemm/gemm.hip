// C = A * transpose(B) in half precision, for gfx942. A workgroup of four waves makes a 64 x 64 tile of C.
// It is slow on purpose: each step waits for its own loads instead of fetching the next tile ahead.

#define DEVICE __attribute__((device, always_inline)) static inline
#define SHARED __attribute__((shared))

typedef _Float16 half4 __attribute__((ext_vector_type(4)));
typedef _Float16 half8 __attribute__((ext_vector_type(8)));
typedef float float4 __attribute__((ext_vector_type(4)));

constexpr int TILE = 64;
constexpr int STEP = 32;
constexpr int ROW = STEP + 8;

DEVICE void sync() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

DEVICE void load_tile(_Float16 *tile, const _Float16 *from, int stride, int thread) {
    int row = thread / 4, column = thread % 4 * 8;
    half8 values = *(const half8 *)(from + row * stride + column);
    *(half8 *)(tile + row * ROW + column) = values;
}

DEVICE half4 fragment(const _Float16 *tile, int block, int k, int lane) {
    return *(const half4 *)(tile + (block * 16 + lane % 16) * ROW + k + lane / 16 * 4);
}

extern "C" __attribute__((global, amdgpu_flat_work_group_size(256, 256))) void gemm(
        const _Float16 *a, const _Float16 *b, float *c, int n, int k) {
    SHARED __attribute__((aligned(16))) _Float16 a_tile[TILE * ROW], b_tile[TILE * ROW];
    int thread = __builtin_amdgcn_workitem_id_x(), wave = thread / 64, lane = thread % 64;
    int top = __builtin_amdgcn_workgroup_id_y() * TILE, left = __builtin_amdgcn_workgroup_id_x() * TILE;
    float4 sums[4] = {};
    int at = 0;
#pragma nounroll
    do {
        load_tile(a_tile, a + top * k + at, k, thread);
        load_tile(b_tile, b + left * k + at, k, thread);
        sync();
        for (int slice = 0; slice < STEP; slice += 16) {
            half4 from_a = fragment(a_tile, wave, slice, lane);
            for (int j = 0; j < 4; j++) {
                half4 from_b = fragment(b_tile, j, slice, lane);
                sums[j] = __builtin_amdgcn_mfma_f32_16x16x16f16(from_a, from_b, sums[j], 0, 0, 0);
            }
        }
        sync();
    } while ((at += STEP) < k);
    for (int j = 0; j < 4; j++) {
        for (int i = 0; i < 4; i++) {
            c[(top + wave * 16 + lane / 16 * 4 + i) * n + left + j * 16 + lane % 16] = sums[j][i];
        }
    }
}
