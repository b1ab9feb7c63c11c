package dev.wavesmith.bench;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.capture.code.CodeSet;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.code.CodeLine;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Times AMD's rocprof-trace-decoder through its public C interface, with its disassembly prepared and no output. */
final class AmdDecoder {
    /** How long the library took, and how many instruction records it gave. */
    record Timing(double seconds, long instructions) {}

    private record Text(MemorySegment bytes, int size) {}

    private static final int SUCCESS = 0;
    private static final int NEEDS_ROOM = 2;
    private static final int NO_SUCH_ADDRESS = 3;
    private static final int WAVE_RECORD = 3;
    private static final long WAVE_INSTRUCTION_COUNT = 40;
    private static final MemoryLayout PC = MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG);
    private static final MemoryLayout WORD_POINTER = ADDRESS.withTargetLayout(JAVA_LONG);

    private final MethodHandle parse;
    private final MemorySegment dataCallback;
    private final MemorySegment recordCallback;
    private final MemorySegment isaCallback;
    private final Map<Address, Optional<Text>> texts = new HashMap<>();
    private @Nullable CodeSet code;
    private MemorySegment unread = MemorySegment.NULL;
    private long instructions;
    private long preparingNanos;

    AmdDecoder(Path library) {
        MemorySegment function =
                SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow("rocprof_trace_decoder_parse_data");
        parse = Linker.nativeLinker()
                .downcallHandle(function, FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS));
        dataCallback = callback("data", FunctionDescriptor.of(JAVA_LONG, WORD_POINTER, WORD_POINTER, JAVA_LONG));
        recordCallback =
                callback("records", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG));
        isaCallback =
                callback("isa", FunctionDescriptor.of(JAVA_INT, ADDRESS, WORD_POINTER, WORD_POINTER, PC, JAVA_LONG));
    }

    /** Decodes each trace of a capture, one after the other. Reading files and disassembling are not counted. */
    Timing decode(Path folder) {
        long nanos = 0;
        instructions = 0;
        preparingNanos = 0;
        for (Dispatch dispatch : Capture.open(folder).dispatches()) {
            code = dispatch.code();
            texts.clear();
            for (Trace trace : dispatch.traces()) nanos += decode(trace);
        }
        return new Timing((nanos - preparingNanos) / 1e9, instructions);
    }

    private long decode(Trace trace) {
        try (Arena arena = Arena.ofConfined()) {
            unread = arena.allocate(trace.bytes()).copyFrom(trace.raw().orElseThrow());
            long start = System.nanoTime();
            int status = (int) parse.invokeExact(dataCallback, recordCallback, isaCallback, MemorySegment.NULL);
            long nanos = System.nanoTime() - start;
            if (status != SUCCESS) throw new InputException(trace.name() + ": AMD's decoder gave status " + status);
            return nanos;
        } catch (InputException e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    long data(MemorySegment buffer, MemorySegment size, long ignored) {
        long bytes = unread.byteSize();
        buffer.set(JAVA_LONG, 0, unread.address());
        size.set(JAVA_LONG, 0, bytes);
        unread = MemorySegment.NULL;
        return bytes;
    }

    int records(int type, long records, long count, long ignored) {
        if (type == WAVE_RECORD) {
            instructions += MemorySegment.ofAddress(records + WAVE_INSTRUCTION_COUNT)
                    .reinterpret(Long.BYTES)
                    .get(JAVA_LONG, 0);
        }
        return SUCCESS;
    }

    int isa(
            MemorySegment buffer,
            MemorySegment instructionSize,
            MemorySegment textSize,
            MemorySegment pc,
            long ignored) {
        Address address = new Address(pc.getAtIndex(JAVA_LONG, 1), pc.getAtIndex(JAVA_LONG, 0));
        Text text = texts.computeIfAbsent(address, this::prepare).orElse(null);
        if (text == null) return NO_SUCH_ADDRESS;
        long room = textSize.get(JAVA_LONG, 0);
        textSize.set(JAVA_LONG, 0, text.bytes.byteSize());
        if (room < text.bytes.byteSize()) return NEEDS_ROOM;
        buffer.reinterpret(room).copyFrom(text.bytes);
        instructionSize.set(JAVA_LONG, 0, text.size);
        return SUCCESS;
    }

    private Optional<Text> prepare(Address address) {
        long start = System.nanoTime();
        CodeSet codes = Objects.requireNonNull(code);
        Address place = address;
        for (Load load : codes.loads()) {
            if (address.codeObject() == 0 && load.holds(address.vaddr()))
                place = new Address(load.codeObject(), address.vaddr() - load.address());
        }
        Code image = codes.image(place.codeObject());
        CodeLine line = image == null ? null : image.lineAt(place.vaddr());
        preparingNanos += System.nanoTime() - start;
        return line == null
                ? Optional.empty()
                : Optional.of(new Text(MemorySegment.ofArray(line.text().getBytes(UTF_8)), line.size()));
    }

    private MemorySegment callback(String method, FunctionDescriptor signature) {
        try {
            MethodHandle handle = MethodHandles.lookup().bind(this, method, signature.toMethodType());
            return Linker.nativeLinker().upcallStub(handle, signature, Arena.global());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
