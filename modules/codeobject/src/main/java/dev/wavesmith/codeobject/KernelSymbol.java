package dev.wavesmith.codeobject;

/**
 * A kernel: a function that has a descriptor.
 *
 * @param name the descriptor's symbol without its {@code .kd}, by which the runtime and the metadata know the kernel
 */
public record KernelSymbol(String name, FunctionSymbol function, KernelDescriptor descriptor) {}
