; The hazard rules, one at a time. Example.java explains the notation.

== gfx90a an SGPR from the vector ALU, as an address
v_readfirstlane_b32 s0, v1
global_load_dword v2, v0, s[0:1]                    ; error valu-sgpr-vmem: s_nop 4

== gfx90a EXEC from the vector ALU
v_cmpx_eq_u32 vcc, v0, v1
s_nop 2
v_mfma_f32_4x4x1f32 a[0:3], v4, v5, a[0:3]          ; error valu-exec-mfma: s_nop 0
v_cmpx_eq_u32 vcc, v0, v1
global_load_dword v2, v0, s[0:1]                    ; error valu-exec-vmem: s_nop 4
v_cmpx_eq_u32 vcc, v0, v1
v_mov_b32_dpp v3, v0 row_shr:1                      ; error valu-exec-dpp: s_nop 4

== gfx90a DPP
v_mov_b32 v0, 0
v_add_f32_dpp v3, v0, v1 row_shr:1                  ; error valu-vgpr-dpp: s_nop 1
v_mov_b32 v1, 0
v_add_f32_dpp v4, v0, v1 row_shr:1                  ; error dpp-operand: s_nop 1

== gfx90a VCC and a lane's number
v_cmp_eq_u32 vcc, v0, v1
v_div_fmas_f32 v2, v3, v4, v5                       ; error valu-vcc-div-fmas: s_nop 3
v_readfirstlane_b32 s0, v1
v_readlane_b32 s1, v0, s0                           ; error valu-sgpr-lane-select: s_nop 3

== gfx942 a wide store reads its data late
global_store_dwordx2 v0, v[2:3], s[0:1]
v_mov_b32 v2, 0
global_store_dwordx4 v0, v[4:7], s[0:1]
v_mov_b32 v5, 0                                     ; error wide-store-data: s_nop 1

== gfx950 M0
s_mov_b32 m0, 0
global_load_lds_dword v[0:1], off                   ; error salu-m0: s_nop 0
s_mov_b32 m0, 256
buffer_load_dword v0, s[0:3], 0 offen lds           ; error salu-m0-buffer: s_nop 0

== gfx942 hardware registers
s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0
s_getreg_b32 s1, hwreg(HW_REG_MODE)                 ; error setreg: s_nop 1

== gfx90a xnack a replayed run of loads needs its addresses
s_load_dword s4, s[0:1], 0x0
s_load_dwordx2 s[0:1], s[2:3], 0x0                  ; error replay-clause: s_nop 0

== gfx90a without XNACK it does not
s_load_dword s4, s[0:1], 0x0
s_load_dwordx2 s[0:1], s[2:3], 0x0

== gfx90a MFMA operands
v_mov_b32 v4, 0
v_mfma_f32_32x32x1f32 a[0:31], v4, v5, a[0:31]      ; error valu-vgpr-mfma: s_nop 1
v_mfma_f32_32x32x1f32 a[0:31], v4, v5, a[0:31]
v_mfma_f32_4x4x1f32 a[32:35], v4, v5, a[4:7]        ; error mfma-accumulator: s_nop 7; s_nop 7

== gfx942 an MFMA reads its accumulator late
v_mfma_f32_32x32x8_f16 v[0:15], v[32:33], v[34:35], v[16:31]
v_mov_b32 v17, 0                                    ; error mfma-input: s_nop 6

== gfx942 dot products
v_dot2_f32_f16 v0, v1, v2, v0
v_mov_b32 v3, v0                                    ; error dot-result: s_nop 2

== gfx90a doubles
v_mov_b32 v20, 0
v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], v[0:1]
global_store_dword v21, v20, s[0:1]                 ; error valu-dgemm-memory: s_nop 0
v_mfma_f64_4x4x4f64 v[6:7], v[2:3], v[4:5], v[6:7]
v_fma_f64 v[10:11], v[12:13], v[12:13], v[12:13]    ; error dgemm-fma: s_nop 1

== gfx942 results that are not forwarded
v_rcp_f32 v0, v1
v_mov_b32 v2, v0                                    ; error trans-result: s_nop 0
v_mov_b32_sdwa v3, v1 dst_sel:WORD_1
v_mov_b32 v4, v3                                    ; error shifted-result: s_nop 0
v_pk_add_f16 v5, v1, v1
v_mov_b32 v6, v5                                    ; error packed-result: s_nop 0
v_readfirstlane_b32 s0, v6                          ; error valu-vgpr-readlane: s_nop 0
v_mov_b32 v7, s0                                    ; error valu-sgpr-valu: s_nop 1
v_cmp_eq_u32 vcc, v0, v1
v_cndmask_b32 v8, v0, v1, vcc                       ; error valu-mask-valu: s_nop 1
v_cmpx_eq_u32 vcc, v0, v1
v_readfirstlane_b32 s1, v1                          ; error valu-exec-lane: s_nop 3

== gfx950 lane swaps
v_mov_b32 v0, 0
v_permlane32_swap_b32 v0, v1                        ; error valu-vgpr-permlane: s_nop 1
v_cmpx_eq_u32 vcc, v4, v5
v_permlane16_swap_b32 v2, v3                        ; error cmpx-permlane: s_nop 3

== gfx950 narrow inputs halve an MFMA's passes
v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:11], v[16:19], v[0:3] cbsz:4 blgp:4
s_nop 6
v_mov_b32 v4, v0                                    ; error mfma-result: s_nop 0

== gfx942 a hazard round a loop
1:
v_mov_b32 v8, v0                                    ; error mfma-result: s_nop 5
v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3]
s_cbranch_scc1 1b

== gfx942 remarks nops that are too long
v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3]
s_mov_b32 s0, 0
s_nop 7                                             ; remark needless-nop: s_nop 5
v_mov_b32 v8, v0
s_nop 0                                             ; remark needless-nop:
v_mov_b32 v9, v8

== gfx1030 the denormal mode after a float atomic
global_atomic_fmax v0, v1, s[0:1]
s_denorm_mode 0                                     ; error atomic-denorm-mode: s_nop 2

== gfx1100 v_nop does not part a compare from a lane swap
v_cmpx_eq_u32 v4, v5
v_nop
v_permlanex16_b32 v2, v3, s0, s1                    ; error cmpx-permlane: v_mov_b32 v3, v3

== gfx1100 a transcendental's result
v_rcp_f32 v0, v1
s_nop 7
v_mov_b32 v2, v0                                    ; error trans-result: s_waitcnt_depctr depctr_va_vdst(0)

== gfx1151 RDNA 3.5 has mended that
v_rcp_f32 v0, v1
v_mov_b32 v2, v0

== gfx1100 wave64 sources from both sides of an EXEC change
v_mov_b32 v0, 0
s_mov_b64 exec, -1
v_mov_b32 v1, 0
v_add_f32 v2, v0, v1                                ; error partial-forwarding: s_waitcnt_depctr depctr_va_vdst(0)

== gfx1100 a WMMA's result as the next one's factor
v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]
v_wmma_f32_16x16x16_f16 v[24:31], v[0:7], v[16:23], v[24:31] ; error wmma-result: v_nop

== gfx1100 a parameter load overwrites a source
v_mov_b32 v0, v1
lds_param_load v1, attr0.x wait_vdst:15             ; error lds-direct: s_waitcnt_depctr depctr_va_vdst(0)

== gfx1201 giving back the VGPRs
global_store_b32 v0, v1, s[0:1]
s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)                ; error deallocate: s_nop 0

== gfx1250 the vector ALU runs beside a transcendental
v_exp_f32 v0, v1
v_mov_b32 v2, v0                                    ; error trans-result: v_nop
v_exp_f32 v3, v4
v_mov_b32 v4, 0                                     ; error trans-input: v_nop

== gfx1250 and beside a WMMA
v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
v_nop
v_nop
v_mov_b32 v8, 0                                     ; error wmma-input: v_nop; v_nop
v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
v_mov_b32 v24, 0
s_nop 7
v_mov_b32 v25, v0                                   ; error wmma-result: v_nop; v_nop; v_nop

== gfx1250 LLVM 22 overlooks a dual instruction there
v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
v_dual_mov_b32 v30, 0 :: v_dual_mov_b32 v9, 0       ; unproven wmma-input: v_nop; v_nop; v_nop; v_nop

== gfx950 of the conversions to 4 bits, only the stochastic ones are late at the low end
v_cvt_scalef32_pk_fp4_f32 v0, v1, v2, v3
v_mov_b32 v4, v0
v_cvt_scalef32_sr_pk_fp4_f16 v5, v1, v2, v3
v_mov_b32 v6, v5                                    ; error shifted-result: s_nop 0

== gfx1250 errata
v_mov_b32 v0, 0
s_getreg_b32 s0, hwreg(HW_REG_WAVE_STATUS)          ; error get-status: s_wait_alu depctr_hold_cnt(0) depctr_sa_sdst(0) depctr_va_vdst(0) depctr_va_sdst(0) depctr_va_ssrc(0) depctr_va_vcc(0) depctr_vm_vsrc(0)
ds_store_b32 v0, v1
ds_atomic_async_barrier_arrive_b64 v2               ; error async-arrive: s_wait_alu depctr_vm_vsrc(0)
s_mov_b32 s102, 0
s_mov_b32 s1, src_flat_scratch_base_lo              ; error scratch-base: s_wait_alu depctr_sa_sdst(0) depctr_va_sdst(0)

== gfx908 a target whose hazards are not all in the table
s_nop 0                                             ; unproven unknown-hazards:
