package dev.wavesmith.opt.pass;

import dev.wavesmith.asm.Assembly;

/** What a pass may know beyond its kernel, and where it speaks. */
public record Context(Settings settings, Scope scope, Origin origin, Journal journal) {
    /** For whole kernels of an assembly, with the default settings. */
    public static Context of(Assembly assembly) {
        return new Context(Settings.DEFAULT, Scope.ALL, Origin.of(assembly), new Journal());
    }

    public Context with(Scope newScope) {
        return new Context(settings, newScope, origin, journal);
    }

    public Context with(Journal newJournal) {
        return new Context(settings, scope, origin, newJournal);
    }

    public boolean isIr() {
        return origin.isIr();
    }

    public void warn(String pass, String message) {
        journal.say("Warning: " + pass + ": " + message);
    }

    public boolean wantsRemarks(String pass) {
        return settings.remarks() || settings.tracedPasses().contains(pass);
    }

    public void remark(String pass, String message) {
        if (wantsRemarks(pass)) journal.say("remark: " + pass + ": " + message);
    }
}
