/**
 * What every pass is made of. A {@link dev.wavesmith.opt.pass.Pass} maps a kernel to a kernel; it collects its edits in
 * a {@link dev.wavesmith.opt.pass.Rewrite}, and keeps to the {@link dev.wavesmith.opt.pass.Scope} that its {@link
 * dev.wavesmith.opt.pass.Context} gives it. Analyses always see the whole kernel.
 */
package dev.wavesmith.opt.pass;
