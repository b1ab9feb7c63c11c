; saxpy.s with all four loads in flight at once, and other registers.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.text
	.globl saxpy
	.p2align 8
	.type saxpy,@function
saxpy:
	s_load_dwordx4 s[4:7], s[0:1], 0
	s_load_dword s8, s[0:1], 16
	s_mul_i32 s2, s2, 512
	v_lshl_add_u32 v0, v0, 2, s2
	s_waitcnt lgkmcnt(0)
	global_load_dword v1, v0, s[4:5]
	global_load_dword v2, v0, s[6:7]
	global_load_dword v3, v0, s[4:5] offset:256
	global_load_dword v4, v0, s[6:7] offset:256
	s_waitcnt vmcnt(2)
	v_fmac_f32 v2, s8, v1
	global_store_dword v0, v2, s[6:7]
	s_waitcnt vmcnt(1)
	v_fmac_f32 v4, s8, v3
	global_store_dword v0, v4, s[6:7] offset:256
	s_endpgm

	.rodata
	.p2align 6
	.amdhsa_kernel saxpy
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_kernarg_size 20
		.amdhsa_next_free_vgpr 5
		.amdhsa_next_free_sgpr 9
		.amdhsa_accum_offset 8
	.end_amdhsa_kernel
