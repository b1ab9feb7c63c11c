; Faults that users of other tools have reported. Example.java explains the notation.

== gfx1250 rocm-libraries 9407: an atomic that returns a value is a load
global_atomic_add_u32 v1, v0, v2, s[0:1] th:TH_ATOMIC_RETURN scope:SCOPE_DEV
s_wait_storecnt 0x0
v_mov_b32 v3, v1                                    ; error missing-wait: s_wait_loadcnt 0x0

== gfx1250 rocm-libraries 9407: so is an LDS atomic, and a buffer atomic that returns in place
ds_add_rtn_u32 v1, v0, v2
buffer_atomic_add_u32 v4, v0, s[0:3], null offen th:TH_ATOMIC_RETURN
v_add_nc_u32 v3, v1, v4                             ; error missing-wait: s_wait_loadcnt_dscnt 0x0

== gfx1250 rocm-libraries 10929: scalar loads return in any order
s_load_b32 s4, s[0:1], 0x0
s_load_b32 s5, s[0:1], 0x4
s_wait_kmcnt 0x1
s_mov_b32 s6, s4                                    ; error missing-wait: s_wait_kmcnt 0x0

== gfx1250 rocm-libraries 10932: a store is not on the load counter
global_load_b32 v1, v0, s[0:1]
global_store_b32 v0, v2, s[0:1] offset:4
s_wait_loadcnt 0x1
v_mov_b32 v3, v1                                    ; error missing-wait: s_wait_loadcnt 0x0

== gfx942 rocm-libraries 10932: on gfx9 it is
global_load_dword v1, v0, s[0:1]
global_store_dword v0, v2, s[0:1] offset:4
s_waitcnt vmcnt(1)
v_mov_b32 v3, v1

== gfx1250 rocm-libraries 10932: a packed wait has the loads in its high byte
global_load_b32 v1, v0, s[0:1]
global_load_b32 v2, v0, s[0:1] offset:4
ds_load_b32 v3, v0
ds_load_b32 v4, v0 offset:4
s_wait_loadcnt_dscnt 0x100
v_add3_u32 v5, v1, v3, v4
v_mov_b32 v5, v2                                    ; error missing-wait: s_wait_loadcnt 0x0

== gfx1250 rocm-libraries 11153: in expert mode an atomic needs its operands written
s_setreg_imm32_b32 hwreg(26, 0, 2), 2
v_mov_b32 v2, 1
global_atomic_add_u32 v0, v2, s[0:1] scope:SCOPE_DEV ; error expert-mode: s_wait_alu depctr_va_vdst(0)

== gfx1250 rocm-libraries 11153: outside it the hardware sees to that
v_mov_b32 v2, 1
global_atomic_add_u32 v0, v2, s[0:1] scope:SCOPE_DEV

== gfx1250 rocm-libraries 12170: a load overwrites what a WMMA still reads
s_setreg_imm32_b32 hwreg(26, 0, 2), 2
v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
v_wmma_f32_16x16x32_f16 v[24:31], v[32:39], v[16:23], v[24:31]
ds_load_b128 v[8:11], v40                           ; error expert-mode: s_wait_alu depctr_va_vdst(1)

== gfx1250 rocm-libraries 7839: the tensor load of the last trip has no wait
1:
ds_load_b32 v1, v0                                  // st.token:0 ; error lds-overlap: s_wait_tensorcnt 0x0
s_wait_dscnt 0x0
tensor_load_to_lds s[0:3], s[4:11]                  // st.token:0
s_cbranch_scc1 1b

== gfx1250 rocm-libraries 7839: nor is it safe without tokens
1:
ds_load_b32 v1, v0                                  ; unproven lds-overlap: s_wait_tensorcnt 0x0
s_wait_dscnt 0x0
tensor_load_to_lds s[0:3], s[4:11]
s_cbranch_scc1 1b

== gfx1250 rocm-libraries 11654: a barrier that is missing between waves is outside the check
ds_store_b32 v0, v1
ds_load_b32 v2, v3

== gfx1250 rocm-libraries 11654: a barrier that is signalled too early is not
ds_load_b32 v2, v3                                  // st.token:1
s_barrier_signal -1                                 // st.token:1 ; error lds-barrier: s_wait_dscnt 0x0
s_barrier_wait -1

== gfx1250 rocm-libraries 8797: a count that is right on one path only
ds_load_b32 v1, v0
s_cbranch_scc1 1f
ds_load_b32 v2, v0 offset:4
1:
ds_load_b32 v3, v0 offset:8
s_wait_dscnt 0x2
v_mov_b32 v4, v1                                    ; error missing-wait: s_wait_dscnt 0x1

== gfx1250 remarks rocm-libraries 9303: a wait in a loop that nothing needs
s_setreg_imm32_b32 hwreg(26, 0, 2), 2
1:
v_add_f32 v1, v1, v2
s_wait_alu depctr_va_vdst(0)                        ; remark needless-wait:
ds_store_b32 v0, v3
s_cbranch_scc1 1b

== gfx950 remarks llvm-project 205945: a wait for more than is used
global_load_dword v1, v0, s[0:1]
global_load_dword v2, v0, s[0:1] offset:4
s_waitcnt vmcnt(0) lgkmcnt(0)                       ; remark needless-wait: s_waitcnt vmcnt(1)
v_mov_b32 v3, v1
s_waitcnt vmcnt(0)
v_mov_b32 v4, v2

== gfx942 rocm-systems 11202: lgkmcnt holds 15, so the first of 16 loads has returned
ds_read_b32 v1, v0
.rept 15
ds_read_b32 v2, v0
.endr
v_mov_b32 v3, v1

== gfx942 rocm-systems 11202: the first of 15 may not have
ds_read_b32 v1, v0
.rept 14
ds_read_b32 v2, v0
.endr
v_mov_b32 v3, v1                                    ; error missing-wait: s_waitcnt lgkmcnt(14)

== gfx1250 rocm-systems 11864: partial waits on each counter
s_setreg_imm32_b32 hwreg(1, 25, 1), 1
global_load_b32 v1, v10, s[0:1]
global_load_b32 v2, v11, s[0:1]
s_wait_xcnt 0x1
v_mov_b32 v10, 0
s_wait_loadcnt 0x1
v_mov_b32 v3, v1
tensor_load_to_lds s[0:3], s[4:11]                  // st.token:0
tensor_load_to_lds s[0:3], s[4:11]                  // st.token:1
s_wait_tensorcnt 0x1
ds_load_b32 v4, v0                                  // st.token:0
ds_load_b32 v5, v0                                  // st.token:1 ; error lds-overlap: s_wait_tensorcnt 0x0

== gfx950 facebookexperimental/triton 3168: the compiler cannot see into inline assembly
;;#ASMSTART
v_mfma_f32_16x16x32_f16 v[0:3], v[4:7], v[8:11], v[0:3]
;;#ASMEND
v_add_f32 v12, v0, v1                               ; error mfma-result: s_nop 7

== gfx942 llvm-project 202333: the short way round a branch
v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3]
s_cbranch_scc1 1f
s_nop 7
1:
v_add_f32 v12, v0, v1                               ; error mfma-result: s_nop 5

== gfx950 llvm-project 222040: 19 instructions where 20 are needed
v_mfma_f32_32x32x64_f8f6f4 v[0:15], v[16:23], v[24:31], v[0:15]
.rept 19
s_mov_b32 s0, 0
.endr
v_add_f32 v32, v0, v1                               ; error mfma-result: s_nop 0
