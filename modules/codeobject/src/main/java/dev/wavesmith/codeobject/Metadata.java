package dev.wavesmith.codeobject;

import dev.wavesmith.codeobject.elf.ElfFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;

/**
 * What the compiler tells the runtime about each kernel: arguments, registers, spills and launch bounds. Values are
 * {@code Map}, {@code List}, {@code String}, {@code Long}, {@code Double} and {@code Boolean}.
 */
public final class Metadata {
    private static final String KERNELS = "amdhsa.kernels";
    private static final int NT_AMDGPU_METADATA = 32;
    private static final int MAX_DEPTH = 32;

    static {
        // Otherwise msgpack calls sun.misc.Unsafe, and the JVM prints a warning.
        System.setProperty("msgpack.universal-buffer", "true");
    }

    private final Map<String, Object> document;
    private final Map<Object, Map<?, ?>> kernelsBySymbol = new HashMap<>();

    /** Takes the tree of an {@code .amdgpu_metadata} block or note. */
    public Metadata(Map<String, Object> document) {
        this.document = Collections.unmodifiableMap(document);
        if (!(document.get(KERNELS) instanceof List<?> kernels)) return;
        for (Object entry : kernels) {
            if (entry instanceof Map<?, ?> kernel && kernel.get(".symbol") instanceof String symbol) {
                kernelsBySymbol.put(symbol, kernel);
            }
        }
    }

    /** Reads the notes. A file linked from several parts has one for each, and their lists of kernels are joined. */
    static Metadata read(ElfFile elf) {
        Map<String, Object> document = new LinkedHashMap<>();
        List<Object> kernels = new ArrayList<>();
        for (ByteBuffer note : elf.notes("AMDGPU", NT_AMDGPU_METADATA)) {
            byte[] bytes = new byte[note.remaining()];
            note.get(bytes);
            try (MessageUnpacker in = MessagePack.newDefaultUnpacker(bytes)) {
                Map<String, Object> part = readMap(in, bytes.length, 0);
                if (part.get(KERNELS) instanceof List<?> listed) kernels.addAll(listed);
                document.putAll(part);
            } catch (IOException | MessagePackException e) {
                throw elf.error("the kernel metadata is corrupt");
            }
        }
        document.replace(KERNELS, kernels);
        return new Metadata(document);
    }

    /** The whole tree, in the file's order. It is empty if the file has no metadata. */
    public Map<String, Object> document() {
        return document;
    }

    /** One kernel's entry, with keys such as {@code .vgpr_spill_count}. It is empty if there is none. */
    public Map<?, ?> kernel(String name) {
        return kernelsBySymbol.getOrDefault(name + Kernels.DESCRIPTOR_SUFFIX, Map.of());
    }

    /** This metadata without the entries of some kernels. */
    public Metadata without(Set<String> kernelNames) {
        if (!(document.get(KERNELS) instanceof List<?> kernels)) return this;
        Set<Object> dropped = Collections.newSetFromMap(new IdentityHashMap<>());
        kernelNames.forEach(name -> dropped.add(kernel(name)));
        Map<String, Object> rest = new LinkedHashMap<>(document);
        rest.put(
                KERNELS,
                kernels.stream().filter(kernel -> !dropped.contains(kernel)).toList());
        return new Metadata(rest);
    }

    private static Object readValue(MessageUnpacker in, int noteSize, int depth) throws IOException {
        if (depth > MAX_DEPTH) throw new IOException("nested too deeply");
        return switch (in.getNextFormat().getValueType()) {
            case MAP -> readMap(in, noteSize, depth);
            case ARRAY -> {
                List<Object> items = new ArrayList<>();
                for (int left = in.unpackArrayHeader(); left > 0; left--) items.add(readValue(in, noteSize, depth + 1));
                yield items;
            }
            case STRING, BINARY -> readString(in, noteSize);
            case INTEGER -> in.unpackBigInteger().longValue();
            case FLOAT -> in.unpackDouble();
            case BOOLEAN -> in.unpackBoolean();
            case NIL, EXTENSION -> {
                in.skipValue();
                yield "";
            }
        };
    }

    private static Map<String, Object> readMap(MessageUnpacker in, int noteSize, int depth) throws IOException {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int left = in.unpackMapHeader(); left > 0; left--) {
            map.put(readString(in, noteSize), readValue(in, noteSize, depth + 1));
        }
        return map;
    }

    private static String readString(MessageUnpacker in, int noteSize) throws IOException {
        int length = in.unpackRawStringHeader();
        if (length > noteSize) throw new IOException("a string is longer than the note");
        return new String(in.readPayload(length), StandardCharsets.UTF_8);
    }
}
