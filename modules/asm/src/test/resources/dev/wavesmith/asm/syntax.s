# Every form of syntax that the reader takes. The tests compare its expansion with llvm-mc's.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.include "syntax.inc"
	.text
/* A block comment, with ; and // and .endm inside,
   over two lines */
	.set base, 4
	.equ stride, (base << 1) | 1 // 9
late = early + 1
early = 0b101 + 017 + 'a' - 0x61

.macro load to, from=0, rest:vararg
	global_load_dword v[\to], v[\from:\from+1], off \rest
.endm
.macro countdown n:req
	.if \n > 2
		s_nop \n
		countdown \n-1
	.elseif \n == 2
		.exitm
	.else
		.error "never"
	.endif
	s_sleep 1
.endm
.macro spin
loop_\@: s_cbranch_scc1 loop_\@
.endm
.macro typed op, bits
	v_\op\()_b\bits v0, v1, v2
.endm
.macro outer name
	.macro \name
		s_barrier
	.endm
.endm

first:	s_mov_b32 s[base], late ; a label and an instruction
	S_MOV_B32 /* inside */ s1, -stride * 2 + ~3 % 2
	v_mov_b32 v[base + stride] 1.5e1
	load base
	load 7, 2, offset:stride*4 sc0
	load from=base, to=9
	countdown 4
	spin
	spin
	typed and 32
	outer inner
	inner
	.purgem inner
	i = 0
	.rept 3
		.rept 2
			v_add_f32 v[i], -v[i+1], abs(v[i+2])
			v_fma_f32 v[i], -|v1|, -|2.0|, neg(s[i]) clamp mul:2
		.endr
		i = i + 1
	.endr
	.rept 0
		s_trap 1
	.endr
	.irp r, 3, 5,7
		ds_read_b64 a[\r+1:\r+2], v\r offset:\r*8
	.endr
	.irpc c, 123
		s_mov_b32 s\c, \c
	.endr
	.ifdef missing
		s_trap 2
		.if 1
		.else
		.endif
	.else
		s_waitcnt vmcnt(base) & lgkmcnt(base-4)
	.endif
	.ifc a, a
		s_getreg_b32 s0, hwreg(HW_REG_MODE, base, 2)
	.endif
	.ifnb
		s_trap 3
	.endif
	.if .amdgcn.gfx_generation_number == 9 && !(base < 0)
		included 3
	.endif
	.altmacro
	.macro numbered n
		s_mov_b32 s\n, n
	.endm
	numbered %base+2
	.noaltmacro
1:	s_cbranch_vccz 1f
	s_branch 1b
1:	s_cbranch_execz 1b
	v_mov_b32_dpp v0, v1 quad_perm:[1, 0, base-1, 2] row_mask:0xf
	s_load_dwordx4 [s8, s9, s10, s11], s[0:1], stride*4
	.long 0xbf800000 | base, 0xbf800001
	s_mov_b32 s0, 2f - 1b
2:	s_endpgm
