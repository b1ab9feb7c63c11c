package dev.wavesmith.asm.lift;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks each kernel's counts out of the YAML of an {@code .amdgpu_metadata} block. */
final class KernelEntries {
    /** A key with its indentation, which includes the dash if it starts an item of a list. */
    private static final Pattern KEY = Pattern.compile("([ \\t]*+(-[ \\t]++)?)(\\.\\w++)\\s*+:([^#;/]*).*");

    private static final Pattern NUMBER = Pattern.compile("\\b(0[xX]\\p{XDigit}{1,8}|[1-9]\\d{0,9}|0)\\b");
    private static final String SIDES = ".reqd_workgroup_size";

    private KernelEntries() {}

    /** The entries by the kernels' names. They hold the numbers of the top level, and the required work-group size. */
    static Map<String, Map<String, Object>> read(String yaml) {
        Map<String, Map<String, Object>> byName = new HashMap<>();
        Map<String, Object> entry = new HashMap<>();
        List<Long> openList = new ArrayList<>();
        int depth = -1;
        for (String line : yaml.lines().toList()) {
            Matcher key = KEY.matcher(line);
            if (!key.matches()) {
                if (line.strip().startsWith("- ")) openList.addAll(numbers(line));
                else if (line.contains(":")) openList = new ArrayList<>();
                continue;
            }
            // Only kernels and their arguments have keys with a dot, and a kernel's come first.
            if (depth < 0) depth = key.group(1).length();
            if (key.group(1).length() != depth) continue;
            if (key.group(2) != null) entry = new HashMap<>();
            openList = numbers(key.group(4));
            if (key.group(3).equals(".symbol")) byName.put(kernelName(key.group(4)), entry);
            else if (key.group(3).equals(SIDES)) entry.put(SIDES, openList);
            else if (!openList.isEmpty()) entry.put(key.group(3), openList.getFirst());
        }
        return byName;
    }

    private static String kernelName(String symbol) {
        return symbol.replaceAll("['\"\\s]", "").replaceFirst("\\.kd$", "");
    }

    private static List<Long> numbers(String text) {
        return new ArrayList<>(NUMBER.matcher(text)
                .results()
                .map(number -> Long.decode(number.group()))
                .toList());
    }
}
