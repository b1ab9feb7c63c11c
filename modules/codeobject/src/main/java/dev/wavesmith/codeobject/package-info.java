/**
 * AMDGPU code objects: the ELF files that hold kernels.
 *
 * {@snippet :
 * CodeObject code = CodeObject.open(Path.of("gemm.hsaco"));
 * FunctionSymbol function = code.functionAt(0x1900).orElseThrow();
 * for (MachineInstruction instruction : code.instructions(function)) {
 *     List<SourceFrame> stack = code.inlineStack(instruction.address());
 * }
 * }
 *
 * <p>Opening reads the section headers alone. Symbols, metadata, each unit of the debug information and libLLVM are
 * loaded when they are first needed, so a large library costs only what is looked at. Addresses are the file's own
 * virtual addresses. A damaged file gives an {@link dev.wavesmith.base.InputException} from whichever call meets the
 * damage.
 */
package dev.wavesmith.codeobject;
