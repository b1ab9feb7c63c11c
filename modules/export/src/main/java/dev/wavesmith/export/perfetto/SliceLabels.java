package dev.wavesmith.export.perfetto;

import dev.wavesmith.analysis.hotspots.Grouping;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.perfetto.TraceWriter;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the slices of one kernel's instructions say. They are named by mnemonic, which gives each opcode a colour. */
final class SliceLabels {
    record Label(String name, @Nullable CodeLine line, String source) {
        void annotate(TraceWriter writer) {
            if (line != null) writer.annotate("instruction", line.text()).annotate("vaddr", line.address());
            if (!source.isEmpty()) writer.annotate("source", source);
        }
    }

    private final TracedKernel kernel;
    private final List<@Nullable Label> bySite = new ArrayList<>();

    SliceLabels(TracedKernel kernel) {
        this.kernel = kernel;
    }

    Label of(int site) {
        while (bySite.size() <= site) bySite.add(null);
        Label label = bySite.get(site);
        if (label == null) {
            label = site < TracedKernel.FIRST_RESOLVED
                    ? new Label(Category.of(site).name().toLowerCase(Locale.ROOT), null, "")
                    : label(kernel.site(site));
            bySite.set(site, label);
        }
        return label;
    }

    private static Label label(Site site) {
        List<SourceFrame> frames = Code.of(site).inlineStack(site.line().address());
        String name = site.line().mnemonic().isEmpty()
                ? site.line().text()
                : site.line().mnemonic();
        return new Label(name, site.line(), Grouping.source(frames.subList(0, Math.min(1, frames.size()))));
    }
}
