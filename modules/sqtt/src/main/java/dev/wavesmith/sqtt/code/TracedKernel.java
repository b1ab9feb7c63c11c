package dev.wavesmith.sqtt.code;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.token.Family;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The code that waves with one entry point run: the kernel and what it calls. Its sites are numbered as waves reach
 * them, so that totals can be kept in arrays. All threads and dispatches share one instance.
 */
public final class TracedKernel {
    /** A site index below this is no instruction: it is the category of a record without an address. */
    public static final int FIRST_RESOLVED = Category.COUNT;

    /** Bounds the search of a kernel for a lost wave's place. */
    private static final int MOST_REACHABLE = 1 << 18;

    private final @Nullable CodeImage image;
    private final long entry;
    private final String name;
    private final Family family;
    private final Map<CodeImage, Map<Long, Site>> byAddress = new HashMap<>();
    private volatile Site[] sites = new Site[256];
    private volatile int siteLimit = FIRST_RESOLVED;
    private @Nullable Site entrySite;
    private @Nullable List<Site> reachable;

    /** A kernel that starts at virtual address {@code entry} of {@code image}. */
    public TracedKernel(@Nullable CodeImage image, long entry, String name, Family family) {
        this.image = image;
        this.entry = entry;
        this.name = name;
        this.family = family;
    }

    public static TracedKernel withoutCode(Address entry) {
        String name = entry.equals(Address.UNKNOWN) ? "unknown kernel" : "kernel at " + entry;
        return new TracedKernel(null, entry.vaddr(), name, Family.GFX9);
    }

    /** The code object that holds the entry point, or null if it is not at hand. */
    public @Nullable CodeImage image() {
        return image;
    }

    public long entry() {
        return entry;
    }

    /** The demangled name, or a description of the address if there is no symbol. */
    public String name() {
        return name;
    }

    /** Greater than every site index given out so far. */
    public int siteLimit() {
        return siteLimit;
    }

    /** The site with an index from {@link #FIRST_RESOLVED} on. */
    public Site site(int index) {
        return sites[index];
    }

    /** The first instruction that leaves a record. */
    public @Nullable Site entrySite() {
        if (entrySite == null && image != null) entrySite = siteFrom(image, entry);
        return entrySite;
    }

    /** The first instruction from {@code vaddr} on that can leave a record, or null where there is no code. */
    public synchronized @Nullable Site siteFrom(CodeImage code, long vaddr) {
        Site known = sitesIn(code).get(vaddr);
        if (known != null) return known;
        for (CodeLine line = code.lineAt(vaddr); line != null; line = code.lineAt(line.next())) {
            Footprint footprint = Footprint.of(line, family);
            if (footprint.presence() != Footprint.Presence.NEVER) return siteOf(code, line, footprint);
        }
        return null;
    }

    /** The site after {@code site} has left a record of this category, or null if the code does not say. */
    public @Nullable Site after(Site site, int category) {
        CodeLine line = site.line();
        if (category == Category.JUMP.code() || !line.fallsThrough()) {
            if (line.branchTarget() == CodeLine.NO_TARGET) return null;
            if (site.target == null) site.target = siteFrom(site.image(), line.branchTarget());
            return site.target;
        }
        if (site.next == null) site.next = siteFrom(site.image(), line.next());
        return site.next;
    }

    /** The sites that branches lead to from the entry, taking each call to return. It disassembles the whole kernel. */
    public synchronized List<Site> reachable() {
        if (reachable != null) return reachable;
        Set<Site> seen = new LinkedHashSet<>();
        ArrayDeque<Site> open = new ArrayDeque<>();
        visit(entrySite(), seen, open);
        while (!open.isEmpty() && seen.size() < MOST_REACHABLE) {
            Site site = open.remove();
            visit(after(site, Category.NEXT.code()), seen, open);
            visit(after(site, Category.JUMP.code()), seen, open);
            if (site.line().kind() == Kind.CALL)
                visit(siteFrom(site.image(), site.line().next()), seen, open);
        }
        reachable = new ArrayList<>(seen);
        return reachable;
    }

    @Override
    public String toString() {
        return name;
    }

    private static void visit(@Nullable Site site, Set<Site> seen, ArrayDeque<Site> open) {
        if (site != null && seen.add(site)) open.add(site);
    }

    private Map<Long, Site> sitesIn(CodeImage code) {
        return byAddress.computeIfAbsent(code, _ -> new HashMap<>());
    }

    private Site siteOf(CodeImage code, CodeLine line, Footprint footprint) {
        Site site = sitesIn(code).get(line.address());
        if (site != null) return site;
        site = new Site(siteLimit, code, line, footprint);
        sitesIn(code).put(line.address(), site);
        Site[] all = site.index() < sites.length ? sites : Arrays.copyOf(sites, 2 * sites.length);
        all[site.index()] = site;
        sites = all;
        siteLimit = site.index() + 1;
        return site;
    }
}
