// C = A * transpose(B) in half precision, for gfx942. A workgroup of four waves makes a 64 x 64 tile of C.
// This is ../gemm/gemm.hip after the advice of `wavesmith explain`: each step fetches the next tile ahead.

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

DEVICE half8 fetch(const _Float16 *from, int stride, int thread) {
    return *(const half8 *)(from + thread / 4 * stride + thread % 4 * 8);
}

DEVICE void put(_Float16 *tile, half8 values, int thread) {
    *(half8 *)(tile + thread / 4 * ROW + thread % 4 * 8) = values;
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
    half8 next_a = fetch(a + top * k, k, thread), next_b = fetch(b + left * k, k, thread);
    int at = 0;
#pragma nounroll
    do {
        put(a_tile, next_a, thread);
        put(b_tile, next_b, thread);
        int ahead = at + STEP < k ? at + STEP : at;
        next_a = fetch(a + top * k + ahead, k, thread);
        next_b = fetch(b + left * k + ahead, k, thread);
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
