/** The passes that delete or fuse instructions. */
package dev.wavesmith.opt.cleanup;
