package dev.wavesmith.codeobject.dwarf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shape that many debug entries share: their tag, and the forms of their attributes. */
record Abbreviation(int tag, boolean hasChildren, List<Spec> specs) {
    static final int INLINED_SUBROUTINE = 0x1d;
    static final int SUBPROGRAM = 0x2e;

    /** One attribute, which is null if it is of no interest. */
    record Spec(@Nullable Attribute attribute, Form form, long implicitValue) {}

    static Map<Long, Abbreviation> readTable(Cursor in) {
        Map<Long, Abbreviation> table = new HashMap<>();
        for (long code = in.uleb(); code != 0; code = in.uleb()) {
            table.put(code, new Abbreviation((int) in.uleb(), in.u8() != 0, readSpecs(in)));
        }
        return table;
    }

    boolean isFunction() {
        return tag == SUBPROGRAM || tag == INLINED_SUBROUTINE;
    }

    private static List<Spec> readSpecs(Cursor in) {
        List<Spec> specs = new ArrayList<>();
        while (true) {
            long attribute = in.uleb();
            long formCode = in.uleb();
            if (attribute == 0 && formCode == 0) return specs;
            Form form = Form.of(formCode);
            specs.add(new Spec(Attribute.of(attribute), form, form == Form.IMPLICIT_CONST ? in.sleb() : 0));
        }
    }
}
