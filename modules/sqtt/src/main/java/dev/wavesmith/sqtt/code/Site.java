package dev.wavesmith.sqtt.code;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import org.jspecify.annotations.Nullable;

/** An instruction of a {@link TracedKernel} that can leave a record. */
public final class Site {
    private static final int JUMP = Category.JUMP.code();

    private final int index;
    private final CodeImage image;
    private final CodeLine line;
    private final Footprint footprint;
    /** The categories that match here with nothing more to decide. */
    private final int plain;

    // Set on first use. Threads may race to set them, since they find the same site.
    @Nullable
    Site next;

    @Nullable
    Site target;

    Site(int index, CodeImage image, CodeLine line, Footprint footprint) {
        this.index = index;
        this.image = image;
        this.line = line;
        this.footprint = footprint;
        this.plain = footprint.presence() == Footprint.Presence.ALWAYS ? footprint.categories() : 0;
    }

    /** What {@link Records#site} gives for this instruction. Indices are dense, but differ from run to run. */
    public int index() {
        return index;
    }

    public CodeImage image() {
        return image;
    }

    public CodeLine line() {
        return line;
    }

    public Footprint footprint() {
        return footprint;
    }

    /** The site that follows a record of this category, if the match is plain and the way has been taken before. */
    public @Nullable Site knownSuccessor(int category) {
        if ((plain >> category & 1) == 0) return null;
        return category == JUMP ? target : next;
    }
}
