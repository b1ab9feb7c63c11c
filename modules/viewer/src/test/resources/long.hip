// A kernel of 50,000 instructions, in which every tenth is a wait that has an arrow.
extern "C" __attribute__((global)) void unrolled() {
    __asm__ volatile(".rept 5000\n"
                     "global_load_dword v2, v[0:1], off\n"
                     "ds_read_b32 v3, v0\n"
                     "v_add_f32 v4, v4, v5\n"
                     "v_mul_f32 v5, v5, v6\n"
                     "s_add_i32 s2, s2, 1\n"
                     "v_fma_f32 v6, v4, v5, v6\n"
                     "s_waitcnt vmcnt(0) lgkmcnt(0)\n"
                     "v_add_f32 v4, v2, v3\n"
                     "v_max_f32 v5, v4, v5\n"
                     "s_xor_b32 s3, s2, s3\n"
                     ".endr" ::: "v0", "v1", "v2", "v3", "v4", "v5", "v6", "s2", "s3");
}
