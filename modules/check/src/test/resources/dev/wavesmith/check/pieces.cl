// Statements that RandomKernels strings together. Each "// piece" line says which targets have the statement after it.
// $F and $G stand for two of the kernel's floats, $I and $J for two of its ints, and $N for a small number.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef float f4 __attribute__((ext_vector_type(4)));
typedef float f8 __attribute__((ext_vector_type(8)));
typedef float f16 __attribute__((ext_vector_type(16)));
typedef double d4 __attribute__((ext_vector_type(4)));
typedef half h2 __attribute__((ext_vector_type(2)));
typedef half h4 __attribute__((ext_vector_type(4)));
typedef half h8 __attribute__((ext_vector_type(8)));
typedef half h16 __attribute__((ext_vector_type(16)));
typedef int i8 __attribute__((ext_vector_type(8)));
typedef unsigned u2 __attribute__((ext_vector_type(2)));
#define AT(type, index) ((const global type *)in)[index]
#define TO(type, index) ((global type *)out)[index]
#define SYNC() do { \
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"); \
    __builtin_amdgcn_s_barrier(); \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"); \
  } while (0)
#if WAVE_SIZE == 64
typedef f4 wmma_sum;
#define WMMA(shape) __builtin_amdgcn_wmma_##shape##_w64
#else
typedef f8 wmma_sum;
#define WMMA(shape) __builtin_amdgcn_wmma_##shape##_w32
#endif
static __attribute__((noinline)) float fetch(const global float *from, int index) { return from[index] * from[index + 9]; }
// piece all
$F += in[$I + $N] * in[$J + tid];
// piece all
{ float ahead = in[tid + 64 * $N]; $G = $G * $F + 1.0f; $F = ahead; }
// piece all
{ f4 x = AT(f4, $I + tid), y = AT(f4, $J + tid + $N); $F += x.x * y.y + x.z; $G -= x.w * y.x + y.z * y.w; }
// piece all
$I += AT(int, ($J + tid) & 1023);
// piece all
{ $F *= table[n + $N]; $J += (int)table[2 * n + 40 * $N]; }
// piece all
out[$I + tid + $N] = $F;
// piece all
{ TO(f4, tid + $J) = (f4)($F, $G, $F + 1, $G * 3); $F = $F * $G; }
// piece all
{ h2 pair = (h2)(AT(half, tid + $N), AT(half, $I + tid)); pair *= pair; $F += pair.x - pair.y; }
// piece all
{ lds[tid] = $F; SYNC(); $G += lds[(tid + $N) & 255] * lds[($I + tid) & 255]; SYNC(); }
// piece all
{ $F += lds[($J + tid) & 255]; $G *= lds[(tid * $N) & 255] + table[n]; }
// piece all
$I += __builtin_amdgcn_ds_bpermute(4 * (tid + $N), $J + tid);
// piece all
$J += __atomic_fetch_add((global int *)out + $N + tid, $I, __ATOMIC_RELAXED);
// piece all
__atomic_fetch_or((global int *)out + tid, $J, __ATOMIC_RELAXED);
// piece all
$I += __atomic_load_n((global int *)out + $N, __ATOMIC_ACQUIRE);
// piece all
$G += *(n > $N ? (const float *)&in[tid] : (const float *)&lds[tid]);
// piece all
{ float stack[40]; for (int k = 0; k < 40; k++) stack[k] = $F + k; $G += stack[($I + tid) % 40u]; }
// piece all
$F = fetch(in, $I + tid);
// piece all
$F = __builtin_amdgcn_exp2f($G) + __builtin_amdgcn_rcpf($F) * $G;
// piece all
$G = (float)((double)$F / ((double)$G + $N));
// piece all
$I = ($I + tid) / ($J | 1);
// piece all
$F = $G > $F ? $F * $N : $G;
// piece all
{ $I += __builtin_amdgcn_readfirstlane($J + tid); $F += in[__builtin_amdgcn_readlane($I * tid, $N)]; }
// piece all
$J += __builtin_amdgcn_update_dpp(0, $I + tid, 0x111, 0xf, 0xf, 0) + __builtin_amdgcn_mov_dpp($J * tid, 0xb1, 0xf, 0xf, 1);
// piece gfx90a gfx942 gfx950 gfx1100 gfx1151 gfx1201
$F = __builtin_amdgcn_fdot2((h2)((half)$F, (half)$G), AT(h2, tid), $G, 0) * $F;
// piece gfx90a gfx942 gfx950
{ f4 sum = (f4)$F; for (int k = 0; k < 3; k++) sum = __builtin_amdgcn_mfma_f32_16x16x16f16(AT(h4, tid + 64 * k), (h4)(half)$G, sum, 0, 0, 0); $F = sum.x + sum.w; }
// piece gfx90a gfx942 gfx950
{ f16 sum = __builtin_amdgcn_mfma_f32_32x32x8f16((h4)(half)$F, AT(h4, tid), (f16)0, 0, 0, 0); TO(f16, tid + $N) = sum; $G += sum.s3; }
// piece gfx90a gfx942 gfx950
{ f4 sum = __builtin_amdgcn_mfma_f32_4x4x1f32($F, $G, (f4)0, 0, 0, 0); sum = __builtin_amdgcn_mfma_f32_16x16x4f32(sum.y, $G, sum, 0, 0, 0); $G = sum.z; }
// piece gfx90a gfx942 gfx950
{ d4 sum = __builtin_amdgcn_mfma_f64_16x16x4f64($F, $G, (d4)0, 0, 0, 0); TO(double, tid) = __builtin_amdgcn_mfma_f64_4x4x4f64(sum.x, $F, sum.y, 0, 0, 0); }
// piece gfx942 gfx950
$I = __builtin_amdgcn_cvt_pk_fp8_f32($F, $G, $I, 1) + $J;
// piece gfx942 gfx950
{ __builtin_amdgcn_global_load_lds(out + tid + $I, lds, 4, 0, 0); SYNC(); $F += lds[tid ^ $N]; }
// piece gfx950
{ u2 both = __builtin_amdgcn_permlane32_swap($I + tid, $J * tid, 0, 0); $I = both.x; $J = both.y; }
// piece gfx950
{ f4 sum = __builtin_amdgcn_mfma_scale_f32_16x16x128_f8f6f4(AT(i8, tid), (i8)$I, (f4)$F, $N % 2 * 4, 4, 0, $J, 0, $I); $F = sum.y; }
// piece gfx1100 gfx1151 gfx1201 gfx1250
$I += __builtin_amdgcn_permlanex16($I, $J + tid, 0x76543210, 0xfedcba98, 0, 0);
// piece gfx1100 gfx1151
{ wmma_sum sum = WMMA(f32_16x16x16_f16)(AT(h16, tid), (h16)(half)$G, (wmma_sum)$F); $F = sum.s0 + sum.s3; }
// piece gfx1201
{ f8 sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(AT(h8, tid), (h8)(half)$G, (f8)$F); sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(__builtin_astype(sum.lo, h8), AT(h8, $I), sum); $F = sum.s0 + sum.s7; }
// piece gfx1250
{ f8 sum = __builtin_amdgcn_wmma_f32_16x16x32_f16(0, AT(h16, tid), 0, (h16)(half)$G, 0, (f8)$F, 0, 0); $G = sum.s1 * sum.s6; }
// piece gfx1250
{ i8 sum = __builtin_amdgcn_wmma_i32_16x16x64_iu8(0, AT(i8, tid), 0, (i8)$J, (i8)0, 0, 0); sum = __builtin_amdgcn_wmma_i32_16x16x64_iu8(0, sum, 0, (i8)$J, sum, 0, 0); $I = sum.s2; }
