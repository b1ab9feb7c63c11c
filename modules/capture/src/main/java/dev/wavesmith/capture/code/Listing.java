package dev.wavesmith.capture.code;

import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.sqtt.code.CodeLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Code that is known only as text, from {@code isa_listing.tsv} or a decoded folder's {@code code.json}. */
public final class Listing implements Code {
    /**
     * An instruction, or with size 0 the start of the function that {@code text} names.
     *
     * @param source {@code file:line}, or several joined by {@code " -> "} with the innermost first, or empty
     */
    public record Row(long address, int size, String text, String source) {}

    private static final int BRANCH_UNIT = 4;

    private final String name;
    private final long id;
    private final Generation generation;
    private final Funcmap funcmap;
    private final NavigableMap<Long, Row> instructions = new TreeMap<>();
    private final NavigableMap<Long, String> functions = new TreeMap<>();
    private final Map<Long, CodeLine> lines = new ConcurrentHashMap<>();

    Listing(String name, long id, Generation generation, List<Row> rows, Funcmap funcmap) {
        this.funcmap = funcmap;
        this.name = name;
        this.id = id;
        this.generation = generation;
        for (Row row : rows) {
            if (row.size == 0) functions.put(row.address, row.text);
            else instructions.put(row.address, row);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Optional<Target> target() {
        return Optional.empty();
    }

    @Override
    public Optional<CodeObject> codeObject() {
        return Optional.empty();
    }

    @Override
    public @Nullable CodeLine lineAt(long vaddr) {
        Row row = instructions.get(vaddr);
        return row == null ? null : lines.computeIfAbsent(vaddr, _ -> line(row));
    }

    @Override
    public Optional<Function> functionAt(long vaddr) {
        Map.Entry<Long, String> start = functions.floorEntry(vaddr);
        if (start == null || instructions.isEmpty()) return Optional.empty();
        Long next = functions.higherKey(vaddr);
        Map.Entry<Long, Row> last = next == null ? instructions.lastEntry() : instructions.lowerEntry(next);
        long end = last == null ? start.getKey() : last.getKey() + last.getValue().size;
        return vaddr < end ? Optional.of(new Function(start.getValue(), start.getKey(), end)) : Optional.empty();
    }

    @Override
    public List<CodeLine> lines(Function function) {
        return instructions.subMap(function.start(), function.end()).values().stream()
                .map(this::line)
                .toList();
    }

    @Override
    public List<SourceFrame> inlineStack(long vaddr) {
        Row row = instructions.get(vaddr);
        List<SourceFrame> frames = new ArrayList<>();
        if (row == null || row.source.isEmpty()) return frames;
        for (String place : row.source.split(" -> ", -1)) {
            int colon = place.lastIndexOf(':');
            int line = colon < 0
                    ? 0
                    : (int) number(place.substring(colon + 1)).orElse(0L).longValue();
            frames.add(new SourceFrame("", "", 0, colon < 0 ? place : place.substring(0, colon), line, 0, 0));
        }
        return frames;
    }

    @Override
    public Funcmap funcmap() {
        return funcmap;
    }

    @Override
    public List<Long> entries() {
        if (!functions.isEmpty() || instructions.isEmpty()) return List.copyOf(functions.keySet());
        return List.of(instructions.firstKey());
    }

    private CodeLine line(Row row) {
        int space = row.text.indexOf(' ');
        String mnemonic = space < 0 ? row.text : row.text.substring(0, space);
        Opcode opcode = find(mnemonic);
        Kind kind = opcode != null ? opcode.kind() : kindByPrefix(mnemonic);
        long target = CodeLine.NO_TARGET;
        if (kind == Kind.BRANCH || kind == Kind.CONDITIONAL_BRANCH || mnemonic.startsWith("s_call")) {
            Optional<Long> offset = number(row.text.substring(row.text.lastIndexOf(' ') + 1));
            if (offset.isPresent())
                target = row.address
                        + BRANCH_UNIT
                        + (long) BRANCH_UNIT * offset.get().shortValue();
        }
        return new CodeLine(
                row.address, row.size, row.text, opcode == null ? mnemonic : opcode.mnemonic(), kind, target);
    }

    /** A listing does not name its chip, so any of the generation will do. */
    private @Nullable Opcode find(String mnemonic) {
        for (Target target : List.of(Target.values()).reversed()) {
            Opcode opcode =
                    target.generation() == generation ? Opcodes.of(target).find(mnemonic) : null;
            if (opcode != null) return opcode;
        }
        return null;
    }

    private static Kind kindByPrefix(String mnemonic) {
        return switch (mnemonic.substring(0, Math.max(mnemonic.indexOf('_'), 0))) {
            case "v" -> Kind.VALU;
            case "ds" -> Kind.LDS;
            case "buffer", "tbuffer", "image", "global", "scratch", "flat", "tensor" -> Kind.GLOBAL;
            default -> Kind.CONTROL;
        };
    }

    private static Optional<Long> number(String text) {
        try {
            return Optional.of(Long.decode(text));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }
}
