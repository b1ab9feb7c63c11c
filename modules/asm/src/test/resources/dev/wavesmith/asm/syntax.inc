.macro included n
	v_mov_b32 v\n, base
.endm
