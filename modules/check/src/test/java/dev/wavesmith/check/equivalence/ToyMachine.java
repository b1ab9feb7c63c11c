package dev.wavesmith.check.equivalence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;

/** Runs a few gfx11 instructions on numbers, straight from their text. It shares nothing with the code under test. */
final class ToyMachine {
    private static final int LANES = 32;
    private static final int WORDS = 8;

    private final int[][] vgprs = new int[8][LANES];
    private final int[] sgprs = new int[16];
    private final int[] lds = new int[WORDS];
    private final int[] global = new int[WORDS];
    /** What other waves could see: memory at each barrier and at the end. */
    private final List<String> seen = new ArrayList<>();

    private int exec;
    private int vcc;
    private boolean scc;

    private ToyMachine(long seed) {
        Random random = new Random(seed);
        for (int[] register : vgprs) Arrays.setAll(register, _ -> random.nextInt());
        Arrays.setAll(sgprs, _ -> random.nextInt());
        Arrays.setAll(lds, _ -> random.nextInt());
        Arrays.setAll(global, _ -> random.nextInt());
        exec = random.nextInt();
        vcc = random.nextInt();
        scc = random.nextBoolean();
    }

    /** Runs code that ends. A branch backwards is taken at most twice. */
    static List<String> run(List<String> code, long seed) {
        ToyMachine machine = new ToyMachine(seed);
        int backwards = 2;
        for (int at = 0; at < code.size(); at++) {
            String[] words = code.get(at).split(",? ", -1);
            if (!words[0].startsWith("s_cbranch")) {
                machine.execute(words);
            } else if (words[0].endsWith("scc1") ? machine.scc : machine.exec == 0) {
                int target = code.indexOf(words[1] + ":");
                if (target > at || backwards-- > 0) at = target;
            }
        }
        return machine.seen;
    }

    private void execute(String[] w) {
        switch (w[0]) {
            case "v_mov_b32" -> each(lane -> vgpr(w[1])[lane] = value(w[2], lane));
            case "v_sub_nc_u32" -> each(lane -> vgpr(w[1])[lane] = value(w[2], lane) - value(w[3], lane));
            case "v_cndmask_b32" -> each(lane -> vgpr(w[1])[lane] = value(w[2 + (vcc >> lane & 1)], lane));
            case "v_cmp_lt_i32" -> {
                vcc = 0;
                each(lane -> vcc |= (value(w[2], lane) < value(w[3], lane) ? 1 : 0) << lane);
            }
            case "v_readlane_b32" -> set(w[1], value(w[2], value(w[3], 0)));
            case "v_writelane_b32" -> vgpr(w[1])[value(w[3], 0)] = value(w[2], 0);
            case "s_mov_b32" -> set(w[1], value(w[2], 0));
            case "s_xor_b32" -> scc = set(w[1], value(w[2], 0) ^ value(w[3], 0)) != 0;
            case "s_cmp_lt_i32" -> scc = value(w[1], 0) < value(w[2], 0);
            case "s_and_saveexec_b32" -> {
                exec = set(w[1], exec) & vcc;
                scc = exec != 0;
            }
            case "ds_load_b32" -> each(lane -> vgpr(w[1])[lane] = lds[word(w[2], lane)]);
            case "ds_store_b32" -> each(lane -> lds[word(w[1], lane)] = value(w[2], lane));
            case "global_load_b32" -> each(lane -> vgpr(w[1])[lane] = global[word(w[2], lane)]);
            case "global_store_b32" -> each(lane -> global[word(w[1], lane)] = value(w[2], lane));
            case "s_barrier", "s_endpgm" -> {
                seen.add(Arrays.toString(lds) + Arrays.toString(global));
                Arrays.setAll(lds, i -> lds[i] * 3 + 1);
                Arrays.setAll(global, i -> global[i] * 5 + 1);
            }
            default -> {
                if (!w[0].endsWith(":")) throw new AssertionError(w[0]);
            }
        }
    }

    private void each(IntConsumer action) {
        for (int lane = 0; lane < LANES; lane++) {
            if ((exec >> lane & 1) != 0) action.accept(lane);
        }
    }

    private int[] vgpr(String name) {
        return vgprs[Integer.parseInt(name.substring(1))];
    }

    private int word(String address, int lane) {
        return Math.floorMod(value(address, lane), WORDS);
    }

    private int value(String operand, int lane) {
        if (operand.equals("exec_lo")) return exec;
        if (operand.startsWith("v")) return vgpr(operand)[lane];
        return operand.startsWith("s") ? sgprs[Integer.parseInt(operand.substring(1))] : Integer.parseInt(operand);
    }

    private int set(String register, int value) {
        if (register.equals("exec_lo")) exec = value;
        else sgprs[Integer.parseInt(register.substring(1))] = value;
        return value;
    }
}
