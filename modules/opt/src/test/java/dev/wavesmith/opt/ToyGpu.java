package dev.wavesmith.opt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Runs a {@link RandomProgram} from its text, on one wave of a few lanes. It knows nothing of Wavesmith's tables. A
 * load's result, and all work on LDS, is held back until a wait demands it; at a barrier another wave looks at LDS and
 * then rewrites it. So a missing wait changes the result.
 */
final class ToyGpu {
    static final int LANES = 4;
    private static final int ALL_LANES = (1 << LANES) - 1;
    private static final int BANK = 256;
    private static final Pattern VGPR = Pattern.compile("v\\[?(\\d+)(?:-(\\d+))?(?::(\\d+).*|])?");
    private static final Pattern FIELD = Pattern.compile("(vmcnt|lgkmcnt)\\((\\d+)\\)");

    private final Generation generation;
    private final int[][] vectors = new int[4 * BANK][LANES];
    private final Map<String, Integer> scalars = new HashMap<>(Map.of("exec", ALL_LANES));
    private final Map<Integer, Integer> global = new TreeMap<>();
    private final Map<Integer, Integer> lds = new TreeMap<>();
    private final Map<String, ArrayDeque<Runnable>> queues = new HashMap<>();
    private final List<String> observed = new ArrayList<>();
    private int banks;
    private int barriers;
    private String[] words = {};
    private int offset;

    private ToyGpu(Generation generation) {
        this.generation = generation;
        for (int lane = 0; lane < LANES; lane++) {
            for (int register = 1; register < vectors.length; register++) vectors[register][lane] = mix(register, lane);
            vectors[0][lane] = lane;
        }
    }

    /** What the other waves saw at each barrier, and global memory at the end. */
    static List<String> run(String text, Target target) {
        ToyGpu gpu = new ToyGpu(target.generation());
        List<String> lines = text.lines().map(String::strip).toList();
        for (int at = 0; !lines.get(at).equals("s_endpgm"); at++) {
            String line = lines.get(at);
            if (line.startsWith("s_cbranch_scc1")) {
                if (gpu.scalar("scc") != 0) at = lines.indexOf(line.substring(line.indexOf('.')) + ":");
            } else if (!line.startsWith(".") && !line.endsWith(":")) {
                gpu.execute(line);
            }
        }
        gpu.observed.add(gpu.global.toString());
        return gpu.observed;
    }

    private void execute(String line) {
        String[] halves = line.split(" offset:", -1);
        offset = halves.length > 1 ? Integer.parseInt(halves[1]) : 0;
        words = halves[0].split("[ ,]+", -1);
        if (line.startsWith("s_wait")) await(line);
        else if (line.startsWith("s_")) scalarOperation();
        else if (line.startsWith("v_")) vectorOperation();
        else memoryOperation();
    }

    private void await(String line) {
        switch (words[0]) {
            case "s_waitcnt" ->
                FIELD.matcher(line).results().forEach(field -> {
                    int limit = Integer.parseInt(field.group(2));
                    retire(field.group(1).equals("vmcnt") ? "load" : "ds", limit);
                    if (field.group(1).equals("lgkmcnt") && limit == 0) retire("km", 0);
                });
            case "s_wait_loadcnt_dscnt" -> {
                retire("load", scalar(words[1]) >> Byte.SIZE);
                retire("ds", scalar(words[1]) & 0xff);
            }
            case "s_wait_loadcnt", "s_wait_dscnt", "s_wait_asynccnt" ->
                retire(words[0].replaceAll("s_wait_|cnt", ""), scalar(words[1]));
            case "s_wait_kmcnt" -> retire("km", scalar(words[1]) == 0 ? 0 : Integer.MAX_VALUE);
            default -> {}
        }
    }

    private void scalarOperation() {
        switch (words[0]) {
            case "s_mov_b32", "s_mov_b64" -> set(words[1], scalar(words[2]));
            case "s_add_u32" ->
                arithmetic(Integer.toUnsignedLong(scalar(words[2])) + Integer.toUnsignedLong(scalar(words[3])));
            case "s_sub_u32" ->
                arithmetic(Integer.toUnsignedLong(scalar(words[2])) - Integer.toUnsignedLong(scalar(words[3])));
            case "s_cmp_lt_u32" -> set("scc", Integer.compareUnsigned(scalar(words[1]), scalar(words[2])) < 0 ? 1 : 0);
            case "s_cselect_b32" -> set(words[1], scalar(words[scalar("scc") != 0 ? 2 : 3]));
            case "s_and_saveexec_b32", "s_and_saveexec_b64" -> {
                set(words[1], scalar("exec"));
                set("exec", scalar("exec") & scalar("vcc"));
                set("scc", scalar("exec") != 0 ? 1 : 0);
            }
            case "s_load_dword", "s_load_b32" -> {
                String[] load = words;
                later("km", () -> set(load[1], mix(-1, scalar(load[3]))));
            }
            case "s_barrier", "s_barrier_signal" -> {
                observed.add(lds.toString());
                lds.clear();
                barriers++;
            }
            case "s_set_vgpr_msb" -> banks = scalar(words[1]) & 0xff;
            case "s_nop", "s_delay_alu", "s_clause", "s_barrier_wait", "s_setreg_IMM32_b32" -> {}
            default -> throw new AssertionError("unknown: " + words[0]);
        }
    }

    private void vectorOperation() {
        switch (words[0]) {
            case "v_nop" -> {}
            case "v_mov_b32" -> compute(lane -> source(0, lane));
            case "v_xor_b32" -> compute(lane -> source(0, lane) ^ source(1, lane));
            case "v_and_b32" -> compute(lane -> source(0, lane) & source(1, lane));
            case "v_lshlrev_b32" -> compute(lane -> source(1, lane) << source(0, lane));
            case "v_mul_lo_u32" -> compute(lane -> source(0, lane) * source(1, lane));
            case "v_add3_u32" -> compute(lane -> source(0, lane) + source(1, lane) + source(2, lane));
            case "v_cndmask_b32" -> compute(lane -> source(scalar("vcc") >> lane & 1, lane));
            case "v_readlane_b32" -> set(words[1], source(0, scalar(words[3])));
            case "v_cmp_lt_u32" ->
                set(
                        "vcc",
                        active().filter(lane -> Integer.compareUnsigned(source(0, lane), source(1, lane)) < 0)
                                .map(lane -> 1 << lane)
                                .sum());
            default -> matrix();
        }
    }

    /** Any function of all lanes of all inputs will do. */
    private void matrix() {
        assertThat(words[0]).matches("v_(mfma|wmma)_.*");
        int sum = 0;
        for (int source = 0; source < 3; source++) {
            int first = register(words[2 + source], source);
            for (int i = 0; i < width(words[2 + source]); i++) sum = mix(sum, Arrays.hashCode(vectors[first + i]));
        }
        for (int i = 0; i < width(words[1]) * LANES; i++)
            vectors[register(words[1], 3) + i / LANES][i % LANES] = mix(sum, i);
    }

    private void memoryOperation() {
        int[] lanes = active().toArray();
        int[] first = vectors[register(words[1], 0)].clone();
        int[] second = vectors[register(words[2], words[0].contains("store") ? 1 : 0)].clone();
        int[] result = vectors[register(words[1], 3)];
        int at = offset;
        switch (words[0]) {
            case "ds_read_b32", "ds_load_b32" ->
                later(
                        "ds",
                        () -> IntStream.of(lanes)
                                .forEach(lane -> result[lane] =
                                        lds.getOrDefault(second[lane] + at, mix(barriers, second[lane] + at))));
            case "ds_write_b32", "ds_store_b32" ->
                later("ds", () -> IntStream.of(lanes).forEach(lane -> lds.put(first[lane] + at, second[lane])));
            case "global_store_dword", "global_store_b32" -> {
                for (int lane : lanes) global.put(first[lane] + at, second[lane]);
                if (generation == Generation.GFX9) later("load", () -> {});
            }
            case "global_load_dword", "global_load_b32" -> {
                int[] values = read(second, at);
                later("load", () -> IntStream.of(lanes).forEach(lane -> result[lane] = values[lane]));
            }
            case "global_load_async_to_lds_b32" -> {
                int[] values = read(second, at);
                later("async", () -> IntStream.of(lanes).forEach(lane -> lds.put(result[lane] + at, values[lane])));
            }
            default -> throw new AssertionError("unknown: " + words[0]);
        }
    }

    private int[] read(int[] addresses, int at) {
        return IntStream.of(addresses)
                .map(address -> global.getOrDefault(address + at, mix(-2, address + at)))
                .toArray();
    }

    private void later(String counter, Runnable work) {
        queues.computeIfAbsent(counter, _ -> new ArrayDeque<>()).add(work);
    }

    private void retire(String counter, int limit) {
        ArrayDeque<Runnable> queue = queues.getOrDefault(counter, new ArrayDeque<>());
        while (queue.size() > limit) queue.remove().run();
    }

    private void compute(IntUnaryOperator operation) {
        active().forEach(lane -> vectors[register(words[1], 3)][lane] = operation.applyAsInt(lane));
    }

    private void arithmetic(long result) {
        set(words[1], (int) result);
        set("scc", result >>> Integer.SIZE != 0 ? 1 : 0);
    }

    private IntStream active() {
        return IntStream.range(0, LANES).filter(lane -> (scalar("exec") >> lane & 1) != 0);
    }

    private int source(int index, int lane) {
        String word = words[2 + index];
        return VGPR.matcher(word).matches() ? vectors[register(word, index)][lane] : scalar(word);
    }

    /** What is encoded, in the bank that the mode gives this field. */
    private int register(String word, int field) {
        Matcher name = VGPR.matcher(word);
        assertThat(name.matches()).as(word).isTrue();
        int encoded = Integer.parseInt(name.group(1)) - (name.group(2) == null ? 0 : Integer.parseInt(name.group(2)));
        assertThat(encoded).isLessThan(BANK);
        return encoded + BANK * (banks >> (2 * field) & 3);
    }

    private static int width(String range) {
        Matcher name = VGPR.matcher(range);
        return name.matches() ? Integer.parseInt(name.group(3)) - Integer.parseInt(name.group(1)) + 1 : 0;
    }

    private int scalar(String word) {
        if (Character.isDigit(word.charAt(0))) return Integer.decode(word);
        String name = word.replace("_lo", "");
        return scalars.getOrDefault(name, name.equals("scc") ? 0 : mix(name.hashCode(), 0));
    }

    private void set(String word, int value) {
        scalars.put(word.replace("_lo", ""), value);
    }

    private static int mix(int one, int other) {
        return Integer.rotateLeft((one * 31 + other + 1) * 0x9e3779b9, 15) * 0x85ebca6b;
    }
}
