package dev.wavesmith.instrument;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.instrument.MarkerOptions.Functions;
import dev.wavesmith.instrument.MarkerOptions.MemoryRuns;
import dev.wavesmith.instrument.MarkerOptions.Ordering;
import dev.wavesmith.markers.ClockLayout;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Turns the settings' texts into options. */
final class OptionsReader {
    private static final Set<String> ON = Set.of("1", "y", "yes", "true", "on");
    private static final Set<String> OFF = Set.of("0", "n", "no", "false", "off", "none");
    private static final String BY_COST = "cost:";
    private static final long ALL_BITS = 0xFFFF_FFFFL;

    private final Map<Setting, String> flags;
    private final Map<String, String> environment;

    OptionsReader(Map<Setting, String> flags, Map<String, String> environment) {
        this.flags = flags;
        this.environment = environment;
    }

    MarkerOptions read() {
        MemoryRuns memory = memoryRuns();
        Set<String> traced = tracedSpaces();
        if (memory.on() && !traced.isEmpty()) {
            throw new InputException(origin(Setting.INSTRUMENT_MEMORY) + " and " + origin(Setting.TRACE_ADDRESSES)
                    + " exclude each other: an address trace already marks its access");
        }
        return new MarkerOptions(
                functions(),
                isOn(Setting.INSTRUMENT_BARRIERS, ON, OFF),
                memory,
                traced.contains("memory"),
                traced.contains("lds"),
                masks(),
                isOn(Setting.SCOPE_GUARD, Set.of("inline"), Set.of("block")),
                ordering(),
                clock(),
                idBlock());
    }

    private Functions functions() {
        String text = text(Setting.INSTRUMENT_FUNCTIONS);
        boolean weighted = text.startsWith(BY_COST);
        String digits = weighted ? text.substring(BY_COST.length()) : text;
        return new Functions(count(Setting.INSTRUMENT_FUNCTIONS, digits, Integer.MAX_VALUE), weighted);
    }

    private MemoryRuns memoryRuns() {
        Setting setting = Setting.INSTRUMENT_MEMORY;
        if (OFF.contains(text(setting))) return new MemoryRuns(0, 0);
        String[] parts = text(setting).split(":", -1);
        if (parts.length != 2) throw bad(setting);
        MemoryRuns runs = new MemoryRuns(
                count(setting, parts[0], Integer.MAX_VALUE), count(setting, parts[1], Integer.MAX_VALUE));
        if (!runs.on()) throw bad(setting);
        return runs;
    }

    private Set<String> tracedSpaces() {
        Set<String> spaces = new HashSet<>();
        if (OFF.contains(text(Setting.TRACE_ADDRESSES))) return spaces;
        for (String space : text(Setting.TRACE_ADDRESSES).split(",", -1)) spaces.add(space.strip());
        if (!Set.of("memory", "lds").containsAll(spaces)) throw bad(Setting.TRACE_ADDRESSES);
        return spaces;
    }

    private Map<Scope, Integer> masks() {
        Map<Scope, Integer> masks = new EnumMap<>(Scope.class);
        for (Scope scope : Scope.values()) {
            String text = text(scope.setting);
            int mask = text.equals("-1") ? -1 : (int) cInteger(scope.setting, text);
            if ((mask & scope.fullMask) != scope.fullMask) masks.put(scope, mask);
        }
        return masks;
    }

    private Ordering ordering() {
        return switch (text(Setting.MEM_BARRIER)) {
            case "none", "0", "off" -> Ordering.NONE;
            case "asm", "1", "compiler", "clobber" -> Ordering.ASM;
            case "fence", "2", "on", "hw" -> Ordering.FENCE;
            default -> throw bad(Setting.MEM_BARRIER);
        };
    }

    private ClockLayout clock() {
        ClockLayout clock = new ClockLayout(
                count(Setting.SHADER_CLOCK_BITS, ClockLayout.MOST_BITS),
                count(Setting.SHADER_CLOCK_SHIFT, Integer.SIZE - 1));
        if (!clock.isValid()) {
            throw new InputException(origin(Setting.SHADER_CLOCK_BITS) + " and " + origin(Setting.SHADER_CLOCK_SHIFT)
                    + " add up to " + (clock.bits() + clock.shift()) + ", but the clock's window must fit in 32 bits");
        }
        return clock.isPacked() ? clock : ClockLayout.NONE;
    }

    private OptionalInt idBlock() {
        if (given(Setting.ID_BLOCK).isEmpty()) return OptionalInt.empty();
        return OptionalInt.of(count(Setting.ID_BLOCK, ClockLayout.NONE.largestId() / MarkerIds.BLOCK_SIZE));
    }

    private boolean isOn(Setting setting, Set<String> on, Set<String> off) {
        if (!on.contains(text(setting)) && !off.contains(text(setting))) throw bad(setting);
        return on.contains(text(setting));
    }

    private int count(Setting setting, int most) {
        return count(setting, text(setting), most);
    }

    private int count(Setting setting, String digits, int most) {
        return (int) number(setting, digits.strip(), 10, most);
    }

    private long cInteger(Setting setting, String text) {
        if (text.startsWith("0x")) return number(setting, text.substring(2), 16, ALL_BITS);
        if (text.startsWith("0b")) return number(setting, text.substring(2), 2, ALL_BITS);
        return number(setting, text, text.startsWith("0") ? 8 : 10, ALL_BITS);
    }

    private long number(Setting setting, String digits, int radix, long most) {
        try {
            long value = Long.parseLong(digits, radix);
            if (value < 0 || value > most) throw bad(setting);
            return value;
        } catch (NumberFormatException e) {
            throw bad(setting);
        }
    }

    private String text(Setting setting) {
        return (given(setting).isEmpty() ? setting.defaultValue : given(setting)).toLowerCase(Locale.ROOT);
    }

    private String given(Setting setting) {
        return flags.getOrDefault(setting, environment.getOrDefault(setting.variable(), ""))
                .strip();
    }

    private String origin(Setting setting) {
        return flags.containsKey(setting) || given(setting).isEmpty() ? setting.flag() : setting.variable();
    }

    private InputException bad(Setting setting) {
        return new InputException(
                origin(setting) + " takes " + setting.accepted + ", not '" + Texts.printable(given(setting)) + "'");
    }
}
