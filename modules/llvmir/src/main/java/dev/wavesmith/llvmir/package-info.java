/**
 * LLVM IR as text that is never printed back from a parse, so that it works with any compiler's dialect.
 *
 * <p>An {@link dev.wavesmith.llvmir.IrModule} finds where each top-level entity lies in the file. Bodies, operands and
 * metadata are parsed when asked for. Changes are collected in a {@link dev.wavesmith.llvmir.ModulePatch}, and every
 * byte outside them is copied.
 *
 * {@snippet :
 * IrModule module = IrModule.parse(SourceText.read(path));
 * ModulePatch patch = new ModulePatch(module);
 * for (IrFunction function : module.functions()) {
 *     FunctionPatch change = new FunctionPatch(function.body());
 *     change.insertBefore(0, "call void @llvm.donothing()");
 *     patch.apply(change);
 * }
 * patch.declare("llvm.donothing", "void", "");
 * patch.finish().writeTo(out);
 * }
 *
 * <p>Strings of IR text hold one byte of the file in each {@code char}; {@link dev.wavesmith.llvmir.Names} turns names
 * and string constants into ordinary text and back.
 */
package dev.wavesmith.llvmir;
