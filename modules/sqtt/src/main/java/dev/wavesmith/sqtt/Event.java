package dev.wavesmith.sqtt;

/** Something that happened on the shader engine as a whole. */
public sealed interface Event {
    long time();

    /** The event's name in lower case. */
    String name();

    /**
     * A kernel's launch, as its registers describe it.
     *
     * @param x the workgroup's size, with {@code y} and {@code z}
     * @param vgprBlocks each wave's vector registers, in the chip's unit, which the trace does not give
     * @param ldsBlocks each workgroup's LDS, likewise
     * @param packet the address of the dispatch packet
     */
    record Dispatch(
            long time,
            int me,
            int pipe,
            Address entry,
            int x,
            int y,
            int z,
            int vgprBlocks,
            int ldsBlocks,
            boolean usesScratch,
            long packet)
            implements Event {
        @Override
        public String name() {
            return "dispatch";
        }
    }

    record CodeObjectChange(long time, Load load, boolean loaded) implements Event {
        @Override
        public String name() {
            return loaded ? "code_object_load" : "code_object_unload";
        }
    }

    /** A flush, a stall, a loss of packets or the like. */
    record Signal(long time, String name, int me, int pipe) implements Event {}
}
