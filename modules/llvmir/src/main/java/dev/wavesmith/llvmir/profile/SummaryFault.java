package dev.wavesmith.llvmir.profile;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;

/** The file could be read, but its summary or profile is missing or malformed. */
public final class SummaryFault extends InputException {
    private static final long serialVersionUID = 1;
    private static final int SHOWN_CHARACTERS = 200;

    SummaryFault(String message) {
        super(message);
    }

    SummaryFault(String place, String cause, Object offender) {
        super(place + ": " + cause + ": " + Texts.printable(Texts.shorten(offender.toString(), SHOWN_CHARACTERS)));
    }
}
