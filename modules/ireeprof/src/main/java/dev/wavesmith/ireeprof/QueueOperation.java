package dev.wavesmith.ireeprof;

/** What a queue was asked to do, in the order of the format's codes. */
public enum QueueOperation {
    UNKNOWN,
    BARRIER,
    DISPATCH,
    EXECUTE,
    COPY,
    FILL,
    UPDATE,
    READ,
    WRITE,
    ALLOCA,
    DEALLOCA,
    HOST_CALL;

    private static final QueueOperation[] BY_CODE = values();
    public static final Labels LABELS = Labels.of(BY_CODE);

    public static QueueOperation of(long code) {
        return code >= 0 && code < BY_CODE.length ? BY_CODE[(int) code] : UNKNOWN;
    }

    @SuppressWarnings("EnumOrdinal")
    public int code() {
        return ordinal();
    }
}
