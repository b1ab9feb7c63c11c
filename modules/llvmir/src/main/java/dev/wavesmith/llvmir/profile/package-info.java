/**
 * LLVM's {@code ProfileSummary} module flag in its two notations, and the text sample profiles that it summarises.
 *
 * {@snippet :
 * SampleProfile profile = SampleProfile.parse(SourceText.read(profilePath));
 * SummaryFlag flag = new SummaryFlag(SummaryFlag.Behavior.ERROR, profile.summary());
 * IrSummary.set(IrModule.parse(SourceText.read(modulePath)), flag).writeTo(out);
 * }
 *
 * <p>All counts are unsigned 64-bit numbers in a {@code long}.
 */
package dev.wavesmith.llvmir.profile;
