package dev.wavesmith.codeobject.dwarf;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that one line program makes: for each run of code, its place in the source. */
final class LineTable {
    // Standard opcodes.
    private static final int EXTENDED = 0;
    private static final int COPY = 1;
    private static final int ADVANCE_PC = 2;
    private static final int ADVANCE_LINE = 3;
    private static final int SET_FILE = 4;
    private static final int SET_COLUMN = 5;
    private static final int CONST_ADD_PC = 8;
    private static final int FIXED_ADVANCE_PC = 9;
    private static final int LAST_SPECIAL = 255;

    // Extended opcodes.
    private static final int END_SEQUENCE = 1;
    private static final int SET_ADDRESS = 2;
    private static final int SET_DISCRIMINATOR = 4;

    private record Row(long address, Place place) {}

    private final Sections sections;
    private final FileTable files;
    private final int end;
    private final int instructionSize;
    private final int lineBase;
    private final int lineRange;
    /** How many operands each standard opcode has. The special opcodes follow the standard ones. */
    private final int[] operandCounts;

    private final AddressMap<List<Row>> sequences = new AddressMap<>();

    // The registers of the state machine.
    private List<Row> rows = new ArrayList<>();
    private long address;
    private int file = 1;
    private int line = 1;
    private int column;
    private int discriminator;

    /** Reads the header at {@code offset}, and runs the program. */
    LineTable(Sections sections, long offset, String compileDirectory) {
        this.sections = sections;
        Cursor in = sections.at(Sections.LINE, offset);
        Cursor.Extent extent = in.extent();
        this.end = extent.end();
        int version = (int) in.unsigned(2);
        if (version < 2 || version > 5) throw new CorruptDwarf("a line table has the unknown version " + version);
        if (version >= 5) in.skip(2); // The sizes of an address and of a segment selector.
        long headerSize = in.unsigned(extent.offsetSize());
        long program = in.position() + headerSize;
        this.instructionSize = in.u8();
        in.skip(version >= 4 ? 2 : 1); // Operations for each instruction, and the default of is_stmt.
        this.lineBase = (byte) in.u8();
        this.lineRange = in.u8();
        if (lineRange == 0) throw new CorruptDwarf("a line table's range of lines is 0");
        this.operandCounts = new int[Math.max(in.u8(), 1)];
        for (int opcode = 1; opcode < operandCounts.length; opcode++) operandCounts[opcode] = in.u8();
        Form.Layout layout = new Form.Layout(version, Long.BYTES, extent.offsetSize());
        this.files = new FileTable(in, sections, layout, compileDirectory);
        in.moveTo(program);
        while (in.position() < end) step(in);
    }

    /** Where the next table starts in the section. */
    int end() {
        return end;
    }

    String path(long fileIndex) {
        return files.path(fileIndex);
    }

    /** The place of the last row at or before {@code at}, within a sequence. */
    @Nullable
    Place placeAt(long at) {
        List<Row> sequence = sequences.get(at);
        if (sequence == null) return null;
        int low = 0;
        int high = sequence.size();
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (sequence.get(middle).address <= at) low = middle;
            else high = middle;
        }
        return sequence.get(low).place;
    }

    private void step(Cursor in) {
        int opcode = in.u8();
        if (opcode >= operandCounts.length) {
            advance(opcode);
            line += lineBase + (opcode - operandCounts.length) % lineRange;
            addRow();
            return;
        }
        switch (opcode) {
            case EXTENDED -> stepExtended(in);
            case COPY -> addRow();
            case ADVANCE_PC -> address += in.uleb() * instructionSize;
            case ADVANCE_LINE -> line += (int) in.sleb();
            case SET_FILE -> file = (int) in.uleb();
            case SET_COLUMN -> column = (int) in.uleb();
            case CONST_ADD_PC -> advance(LAST_SPECIAL);
            case FIXED_ADVANCE_PC -> address += in.unsigned(2);
            default -> {
                for (int i = 0; i < operandCounts[opcode]; i++) in.uleb();
            }
        }
    }

    private void stepExtended(Cursor in) {
        long length = in.uleb();
        int start = in.position();
        if (length == 0) return;
        switch (in.u8()) {
            case END_SEQUENCE -> endSequence();
            case SET_ADDRESS -> address = in.unsigned(Long.BYTES);
            case SET_DISCRIMINATOR -> discriminator = (int) in.uleb();
            default -> {}
        }
        in.moveTo(start);
        in.skip(length);
    }

    private void advance(int specialOpcode) {
        address += (long) ((specialOpcode - operandCounts.length) / lineRange) * instructionSize;
    }

    private void addRow() {
        rows.add(new Row(address, new Place(file, line, column, discriminator)));
        discriminator = 0;
    }

    private void endSequence() {
        if (!rows.isEmpty() && sections.isCode(rows.getFirst().address)) {
            sequences.put(rows.getFirst().address, address, rows);
        }
        rows = new ArrayList<>();
        address = 0;
        file = 1;
        line = 1;
        column = 0;
        discriminator = 0;
    }
}
