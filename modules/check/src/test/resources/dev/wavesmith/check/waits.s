; The wait rules, one at a time. Example.java explains the notation.

== gfx90a a result is overwritten before it arrives
global_load_dword v1, v0, s[0:1]
v_mov_b32 v1, 0                                     ; error missing-wait: s_waitcnt vmcnt(0)

== gfx90a one register of a wide load, in AGPRs
global_load_dwordx4 a[0:3], v0, s[0:1]
global_load_dword v1, v0, s[0:1]
v_accvgpr_read_b32 v2, a3                           ; error missing-wait: s_waitcnt vmcnt(1)

== gfx942 a wait as a number: vmcnt has two bits at the top
global_load_dword v1, v0, s[0:1]
s_waitcnt 0x4f70
v_mov_b32 v2, v1                                    ; error missing-wait: s_waitcnt vmcnt(0)

== gfx942 a scalar load in between does not count for an LDS load
ds_read_b32 v1, v0
s_load_dword s2, s[0:1], 0x0
s_waitcnt lgkmcnt(1)
v_mov_b32 v2, v1                                    ; error missing-wait: s_waitcnt lgkmcnt(0)

== gfx942 a flat load is on both counters, out of order
flat_load_dword v2, v[0:1]
flat_load_dword v3, v[0:1]
s_waitcnt vmcnt(1) lgkmcnt(1)
v_mov_b32 v4, v2                                    ; error missing-wait: s_waitcnt vmcnt(0) lgkmcnt(0)

== gfx950 vector loads write in order, but a flat load may come from LDS
global_load_dword v2, v0, s[0:1]
global_load_dword v2, v0, s[0:1] offset:4
flat_load_dword v3, v[0:1]
scratch_load_dword v3, off, s32                     ; error missing-wait: s_waitcnt lgkmcnt(0)

== gfx1201 from gfx12 on they do not write in order
global_load_b32 v2, v0, s[0:1]
global_load_b32 v2, v0, s[0:1] offset:4             ; error missing-wait: s_wait_loadcnt 0x0

== gfx1100 a store is on vscnt
global_load_b32 v1, v0, s[0:1]
global_store_b32 v0, v2, s[0:1]
s_waitcnt vmcnt(1)
v_dual_mov_b32 v4, v2 :: v_dual_mov_b32 v3, v1      ; error missing-wait: s_waitcnt vmcnt(0)

== gfx1100 a store may take the half that is not loading
global_load_d16_hi_b16 v1, v0, s[0:1]
global_store_b16 v0, v1, s[0:1]
global_store_d16_hi_b16 v0, v1, s[0:1]              ; error missing-wait: s_waitcnt vmcnt(0)

== gfx1100 an export reads its registers late
exp mrt0 v0, v1, v2, v3 done
v_mov_b32 v1, 0                                     ; error missing-wait: s_waitcnt expcnt(0)

== gfx1100 a message with an answer
s_sendmsg_rtn_b32 s0, sendmsg(MSG_RTN_GET_DOORBELL)
s_mov_b32 s1, s0                                    ; error missing-wait: s_waitcnt lgkmcnt(0)

== gfx1201 samples and ray queries have their own counters
image_sample v[4:7], [v0, v1], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D
image_bvh_intersect_ray v[8:11], [v12, v13, v[14:16], v[17:19], v[20:22]], s[0:3]
s_wait_loadcnt 0x0
v_mov_b32 v2, v4                                    ; error missing-wait: s_wait_samplecnt 0x0
v_mov_b32 v3, v8                                    ; error missing-wait: s_wait_bvhcnt 0x0

== gfx1201 an image atomic returns only if asked to
image_atomic_add_uint v0, v2, s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_1D
image_atomic_add_uint v1, v2, s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_1D th:TH_ATOMIC_RETURN
v_mov_b32 v0, 0
v_mov_b32 v1, 0                                     ; error missing-wait: s_wait_loadcnt 0x0

== gfx1250 a barrier's answer in SCC
s_barrier_signal_isfirst -1
s_cselect_b32 s0, 1, 0                              ; error missing-wait: s_wait_kmcnt 0x0

== gfx1250 register banks
s_set_vgpr_msb 0x40
ds_load_b32 v1, v0
s_set_vgpr_msb 0x0
v_mov_b32 v2, v1
s_set_vgpr_msb 0x1
v_mov_b32 v2, v1                                    ; error missing-wait: s_wait_dscnt 0x0

== gfx942 a load of the last trip
1:
v_add_f32 v2, v2, v1                                ; error missing-wait: s_waitcnt vmcnt(0)
global_load_dword v1, v0, s[0:1]
s_cbranch_scc1 1b

== gfx942 a routine returns to its own caller only
global_load_dword v1, v0, s[0:1]
s_call_b64 s[4:5], 1f
s_waitcnt vmcnt(0)
s_call_b64 s[4:5], 1f
v_mov_b32 v2, v1
global_load_dword v3, v0, s[0:1]
s_call_b64 s[4:5], 1f
v_mov_b32 v2, v3                                    ; error missing-wait: s_waitcnt vmcnt(0)
s_endpgm
1:
s_setpc_b64 s[4:5]

== gfx942 a function waits for its arguments, and for its results
.type function,@function
function:
v_mov_b32 v2, v0                                    ; error missing-wait: s_waitcnt vmcnt(0) lgkmcnt(0)
global_load_dword v0, v[2:3], off
s_setpc_b64 s[30:31]                                ; error missing-wait: s_waitcnt vmcnt(0)

== gfx1250 a page fault replays a load, which needs its address again
s_setreg_imm32_b32 hwreg(1, 25, 1), 1
global_load_b32 v1, v0, s[0:1]
s_mov_b32 s0, 0                                     ; error replay-source: s_wait_xcnt 0x0

== gfx1250 and would repeat an atomic with it
s_setreg_imm32_b32 hwreg(1, 25, 1), 1
global_load_b32 v1, v0, s[0:1]
global_atomic_add_u32 v0, v2, s[0:1]                ; unproven replay-source: s_wait_xcnt 0x0

== gfx1201 expert mode: a store reads its data late
s_setreg_imm32_b32 hwreg(26, 0, 2), 2
ds_store_b32 v0, v1
ds_store_b32 v0, v2
v_mov_b32 v1, 0                                     ; error expert-mode: s_wait_alu depctr_vm_vsrc(1)

== gfx1250 expert mode: the units finish in any order
s_setreg_imm32_b32 hwreg(26, 0, 2), 2
v_exp_f32 v1, v2
v_mov_b32 v3, 0
s_wait_alu depctr_va_vdst(1)
ds_store_b32 v0, v1                                 ; error expert-mode: s_wait_alu depctr_va_vdst(0)

== gfx1250 expert mode: a load's result shows that it has read its address
s_setreg_imm32_b32 hwreg(26, 0, 2), 2
ds_load_b32 v1, v0
s_wait_dscnt 0x0
v_mov_b32 v0, 0

== gfx1250 expert mode: LLVM 22 does not guard the address of a transfer
s_setreg_imm32_b32 hwreg(26, 0, 2), 2
v_mov_b32 v1, 0
global_load_async_to_lds_b32 v0, v1, s[0:1]         ; unproven expert-mode: s_wait_alu depctr_va_vdst(0)

== gfx1201 an SGPR that the vector ALU has read is not forwarded
s_mov_b32 s2, 1
v_mov_b32 v0, s2
s_mov_b32 s3, 2
v_mov_b32 v1, s3                                    ; error sgpr-forwarding: s_wait_alu depctr_sa_sdst(0)
v_readfirstlane_b32 s2, v0
v_mov_b32 v2, s2                                    ; error sgpr-forwarding: s_wait_alu depctr_va_sdst(0)

== gfx950 a direct-to-LDS load may be what is read
buffer_load_dword v0, s[0:3], 0 offen lds
ds_read_b32 v1, v2                                  ; unproven lds-overlap: s_waitcnt vmcnt(0)

== gfx950 tokens tell the buffers apart
buffer_load_dword v0, s[0:3], 0 offen lds           // st.token:0
global_load_lds_dword v[4:5], off                   // st.token:1
ds_read_b32 v1, v2                                  // st.token:2
ds_read_b32 v3, v2                                  // st.token:0 ; error lds-overlap: s_waitcnt vmcnt(1)

== gfx1250 asynchronous loads and stores pass each other
global_load_async_to_lds_b32 v0, v1, s[0:1]         // st.token:0
global_store_async_from_lds_b32 v1, v0, s[0:1]      // st.token:1
s_wait_asynccnt 0x1
ds_load_b32 v2, v0                                  // st.token:0 ; error lds-overlap: s_wait_asynccnt 0x0

== gfx1250 a tensor load overwrites a buffer that is being read
ds_load_b32 v2, v0                                  // st.token:0
tensor_load_to_lds s[0:3], s[4:11]                  // st.token:0 ; error lds-overlap: s_wait_dscnt 0x0

== gfx942 an LDS store may be for the other waves
ds_write_b32 v0, v1
s_barrier                                           ; unproven lds-barrier: s_waitcnt lgkmcnt(0)

== gfx942 an acquire is over before the cache is invalidated
global_load_dword v1, v0, s[0:1] sc1
buffer_inv sc1                                      ; error cache-order: s_waitcnt vmcnt(0)

== gfx1100 M0 picks the register
global_load_b32 v5, v0, s[0:1]
v_movrels_b32 v1, v2                                ; unproven indexed-register: s_waitcnt vmcnt(0)

== gfx942 an unknown instruction may be the wait
global_load_dword v1, v0, s[0:1]
.long 0xbf8c0f70                                    ; unproven unknown-instruction:
v_mov_b32 v2, v1                                    ; unproven missing-wait: s_waitcnt vmcnt(0)

== gfx942 a jump to a loaded address
s_load_dwordx2 s[2:3], s[0:1], 0x0
s_waitcnt lgkmcnt(0)
s_setpc_b64 s[2:3]                                  ; unproven unknown-target:

== gfx942 remarks a wait before a barrier may be for the other waves
global_store_dword v0, v1, s[0:1]
ds_read_b32 v2, v0
s_waitcnt vmcnt(0) lgkmcnt(0)
s_barrier

== gfx942 remarks a wait that only a later trip needs
1:
s_waitcnt vmcnt(0)                                  ; remark needless-wait: s_waitcnt vmcnt(1)
v_add_f32 v2, v2, v1
global_load_dword v1, v0, s[0:1]
global_load_dword v3, v0, s[0:1]
s_cbranch_scc1 1b

== gfx942 remarks a needless wait that is also a wait state
v_rcp_f32 v0, v1
s_waitcnt vmcnt(0)                                  ; remark needless-wait: s_nop 0
v_mov_b32 v2, v0

== gfx1250 remarks a wait before a load overwrites a source stays
s_setreg_imm32_b32 hwreg(26, 0, 2), 2
v_add_f32 v1, v1, v2
s_wait_alu depctr_va_vdst(0)
ds_load_b32 v2, v0

== gfx942 remarks the usual copy to LDS
global_load_dword v1, v0, s[0:1]
global_load_dword v2, v0, s[0:1] offset:4
s_waitcnt vmcnt(0)                                  ; remark needless-wait: s_waitcnt vmcnt(1)
ds_write_b32 v0, v1
s_waitcnt vmcnt(0)
ds_write_b32 v0, v2 offset:4

== gfx942 branches that go together: what skips the second load also skips the loop
global_load_dword v1, v0, s[0:1]
s_cmp_eq_u32 s4, 1
s_cbranch_scc1 one_trip
global_load_dword v2, v0, s[0:1]
one_trip:
s_cmpk_le_u32 s4, 2
s_cbranch_scc1 few_trips
s_waitcnt vmcnt(1)
v_mov_b32 v3, v1
few_trips:
s_endpgm

== gfx942 s_cmpk extends its constant by the sign only if it compares signed numbers
s_cmpk_eq_u32 s4, 0xffff
s_cbranch_scc0 other_value
global_load_dword v1, v0, s[0:1]
other_value:
s_cmpk_eq_i32 s4, 0xffff
s_cbranch_scc1 minus_one
v_mov_b32 v3, v1                                    ; error missing-wait: s_waitcnt vmcnt(0)
minus_one:
s_endpgm

== gfx942 branches need not go together once M0 has picked an SGPR to write
s_cmp_eq_u32 s4, 0
s_cbranch_scc1 not_loaded
global_load_dword v1, v0, s[0:1]
not_loaded:
s_movreld_b32 s2, s8
s_cmp_eq_u32 s4, 0
s_cbranch_scc0 not_used
v_mov_b32 v3, v1                                    ; error missing-wait: s_waitcnt vmcnt(0)
not_used:
s_endpgm

== gfx942 remarks: a plain LDS store is no atomic, before or after a wait
ds_write_b32 v0, v1
s_waitcnt lgkmcnt(0)                                ; remark needless-wait:
global_load_dword v2, v0, s[0:1]
s_waitcnt vmcnt(0)                                  ; remark needless-wait:
ds_write_b32 v0, v3
s_endpgm

== gfx942 remarks: the waits around an LDS atomic may be for other waves
ds_add_u32 v0, v1
s_waitcnt lgkmcnt(0)
global_load_dword v2, v0, s[0:1]
s_waitcnt vmcnt(0)
ds_add_u32 v0, v3
s_endpgm
