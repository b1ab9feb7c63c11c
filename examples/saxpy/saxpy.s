; y = a * x + y, for UNROLL * 64 elements a wave. s[0:1] points at the arguments x, y and a; s2 is the work-group.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.ifndef UNROLL
	.set UNROLL, 2
	.endif
	.set x, 2
	.set y, x + UNROLL

.macro step i
	global_load_dword v[x+\i], v0, s[4:5] offset:256*\i
	global_load_dword v[y+\i], v0, s[6:7] offset:256*\i
	s_waitcnt vmcnt(0)
	v_fmac_f32 v[y+\i], s8, v[x+\i]
.endm

	.text
	.globl saxpy
	.p2align 8
	.type saxpy,@function
saxpy:
	s_load_dwordx4 s[4:7], s[0:1], 0
	s_load_dword s8, s[0:1], 16
	s_mul_i32 s2, s2, 256 * UNROLL
	v_lshl_add_u32 v0, v0, 2, s2
	s_waitcnt lgkmcnt(0)
	i = 0
	.rept UNROLL
	step i
	i = i + 1
	.endr
	i = 0
	.rept UNROLL
	global_store_dword v0, v[y+i], s[6:7] offset:256*i
	i = i + 1
	.endr
	s_endpgm

	.rodata
	.p2align 6
	.amdhsa_kernel saxpy
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_kernarg_size 20
		.amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
		.amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
		.amdhsa_accum_offset (.amdgcn.next_free_vgpr + 3) & ~3
	.end_amdhsa_kernel
