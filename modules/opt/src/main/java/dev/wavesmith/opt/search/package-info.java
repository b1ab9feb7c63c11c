/**
 * {@code -O3}: a search for the schedule that the cycle model rates best. {@link dev.wavesmith.opt.search.Tuner} takes a
 * kernel's hot loops one by one. For each, a search proposes orders, the checked pipeline turns them into real code, and
 * a judge keeps the best of those whose gain does not hang on the model's exact figures.
 *
 * {@snippet :
 * Profile profile = Profile.untraced(new Launches(assembly).of(kernel));
 * Tuned tuned = new Tuner(kernel, Context.of(assembly), profile).tune(Watch.NONE);
 * for (Tuned.Gain gain : tuned.gains()) System.out.println(gain.name() + " " + gain.before() + " " + gain.after());
 * }
 */
package dev.wavesmith.opt.search;
