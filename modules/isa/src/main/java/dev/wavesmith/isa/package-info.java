/**
 * What the hardware is: {@link dev.wavesmith.isa.Target targets}, and the facts about their opcodes.
 *
 * {@snippet :
 * Opcode opcode = Opcodes.of(Target.GFX942).find("v_fmac_f32_e32");
 * opcode.kind();                                // VALU
 * opcode.form(3, false).slots().get(0).use();   // READ_WRITE
 * }
 *
 * <p>The facts are in {@code opcodes.tsv}, which the {@code tablegen} module generates from LLVM.
 */
package dev.wavesmith.isa;
