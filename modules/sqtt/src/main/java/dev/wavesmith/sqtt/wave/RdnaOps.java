package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;

/** The classes in the INST tokens of gfx10 and later: each one's category and cycles. */
public final class RdnaOps {
    /** A scalar instruction that sets the program counter, which a NEW_PC token then gives. */
    public static final int SET_PC = 5;

    public static final int TRAP = 6;
    public static final int RETURN_FROM_TRAP = 117;
    /** MI400 issues the last memory instruction again, after a page fault. */
    public static final int REPLAY = 79;
    /** MI400 loads the scales of the matrix instruction that follows. */
    public static final int LOAD_SCALE = 183;

    // A row is a category, then its classes as CLASS=CYCLES. In FIRST-LAST=CYCLES each class takes a cycle more than
    // the one before. "Other" classes are those of the neighbouring SIMD. A family inherits the rows of the one before.
    private static final String GFX10 = """
            SALU 0=1 5=1 7=1 112=1 113=1
            SMEM 1=1 2=1
            JUMP 3=1
            NEXT 4=1
            CONTEXT 8=1
            MESSAGE 9=1
            VALU 10=1 11=4 12=1 13=2 14=4 15=16 16=1 17=1 18=1
            IMMED 19=1
            FLAT 30-34=1
            VMEM 35=1 36-40=1 47-48=1 49-54=1 55-66=1 68-71=1 72-78=2
            LDS 41=1 42-46=1 110=1 111=1
            BVH 103-104=8 105-106=11
            """;

    private static final String GFX11 = """
            FLAT 28-32=2
            VMEM 33-34=1 35-40=1
            SALU 114=1
            VALU 115-116=1
            LDS 118=6
            OtherLDS 80-84=1 119=6
            OtherFLAT 85-89=2
            OtherVMEM 90-102=1
            """;

    private static final String GFX12 = """
            NONE 16-17=0 90-102=0 112-113=0
            BVH 118=6 121=10
            MESSAGE 122=1 138=1
            SALU 135=1 136=1 137=1 152=3 155=2 156=5
            VALU 140=8 141=16 142=32 143=64 146=1 147=1 153=1
            SMEM 150=1 151=1
            VMEM 222-255=1
            OtherLDS 120=10
            OtherVMEM 188-221=1
            """;

    private static final String MI400 = """
            NONE 118=0 121=0 140-147=0
            FLAT 26-27=1
            VALU 16=32 17=8 165=1 169=1 175=16 176=32 177=16 178=8 179=16 180=1 181=4 182=2 184=4 187=32
            VMEM 157=1 158=1 159-160=1 161-162=2 163=5 170=1 171=1
            LDS 173=1
            MESSAGE 174=1
            OtherFLAT 107=1
            OtherVMEM 172=1
            """;

    private static final int CLASSES = 512;
    private static final String OTHER = "Other";

    /** Each family's table is parsed once, since a bundle may hold thousands of short traces. */
    private static final Map<Family, RdnaOps> PARSED = new ConcurrentHashMap<>();

    private final int[] categories;
    private final int[] otherCategories;
    private final int[] cycles;

    private RdnaOps(Family family) {
        categories = new int[CLASSES];
        otherCategories = new int[CLASSES];
        cycles = new int[CLASSES];
        define(GFX10);
        if (family.atLeast(Family.GFX11)) define(GFX11);
        if (family.atLeast(Family.GFX12)) define(GFX12);
        if (family.atLeast(Family.MI400)) define(MI400);
    }

    public RdnaOps(Header header) {
        Family family = header.family();
        RdnaOps parsed = PARSED.computeIfAbsent(family, RdnaOps::new);
        categories = parsed.categories;
        otherCategories = parsed.otherCategories;
        cycles = parsed.cycles.clone();
        // The header gives the rates that differ between the chips of a family.
        int doubleRate = 1 << Math.max(header.get(Field.DP_RATE) - 1, 0);
        if (family == Family.GFX10) {
            for (int op = 12; op <= 17; op++) cycles[op] *= doubleRate;
        } else if (family == Family.GFX12) {
            cycles[146] = doubleRate;
            cycles[147] = doubleRate << header.get(Field.DP_DERATE);
        } else if (family == Family.MI400) {
            cycles[11] >>= header.get(Field.FAST_TRANS);
        }
    }

    private void define(String rows) {
        String name = "";
        for (StringTokenizer cells = new StringTokenizer(rows); cells.hasMoreTokens(); ) {
            String cell = cells.nextToken();
            int equals = cell.indexOf('=');
            if (equals < 0) name = cell;
            else define(name, cell.substring(0, equals), Integer.parseInt(cell.substring(equals + 1)));
        }
    }

    private void define(String name, String range, int firstCycles) {
        boolean other = name.startsWith(OTHER);
        int category =
                Category.valueOf(other ? name.substring(OTHER.length()) : name).code();
        int dash = range.indexOf('-');
        int first = Integer.parseInt(dash < 0 ? range : range.substring(0, dash));
        int last = Integer.parseInt(range.substring(dash + 1));
        for (int op = first; op <= last; op++) {
            categories[op] = other ? 0 : category;
            otherCategories[op] = other ? category : 0;
            cycles[op] = firstCycles + op - first;
        }
    }

    /** The code of the category, or 0 if the class makes no record. */
    public int category(int op) {
        return categories[op];
    }

    /** The code of the category if the class is one of the neighbouring SIMD, or else 0. */
    public int otherSimdCategory(int op) {
        return otherCategories[op];
    }

    /** Whether the class makes a record that takes cycles, and does nothing else. */
    boolean isPlain(int op) {
        return categories[op] != 0 && categories[op] != OpenWave.IMMED && op != SET_PC;
    }

    public int cycles(int op) {
        return cycles[op];
    }

    /** The class of this category whose cycles are nearest to {@code wanted}. */
    public int nearest(Category category, int wanted) {
        int best = -1;
        for (int op = 0; op < CLASSES; op++) {
            if (categories[op] != category.code()) continue;
            if (best < 0 || Math.abs(cycles[op] - wanted) < Math.abs(cycles[best] - wanted)) best = op;
        }
        return best;
    }
}
