package dev.wavesmith.analysis.pgo;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.llvmir.profile.FunctionSamples;
import dev.wavesmith.llvmir.profile.FunctionSamples.Location;
import dev.wavesmith.llvmir.profile.SampleProfile;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.code.Footprint;
import dev.wavesmith.sqtt.token.Family;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How often each instruction of one function in one code object ran, and what that says of its source lines. */
final class FunctionCounts {
    /** Clang moves an OpenCL kernel's body into a function with this prefix, and looks for its counts under that name. */
    private static final String OPENCL_BODY = "__clang_ocl_kern_imp_";

    private record Place(FunctionSamples function, Location location) {}

    private final Code code;
    private final Code.Function function;
    private final Family family;
    private final TreeMap<Long, Long> hits = new TreeMap<>();
    private long launches;
    private boolean holdsKernelBody;

    FunctionCounts(Code code, Code.Function function, Family family) {
        this.code = code;
        this.function = function;
        this.family = family;
    }

    String name() {
        return function.name();
    }

    void addHits(long address, long count) {
        hits.merge(address, count, Long::sum);
    }

    void addLaunches(long waves) {
        launches += waves;
    }

    /** Line tables alone do not say where a function starts, from which a profile counts its lines. */
    boolean hasStartLines() {
        for (long address : hits.keySet()) {
            List<SourceFrame> frames = code.inlineStack(address);
            if (!frames.isEmpty() && frames.getLast().functionLine() > 0) return true;
        }
        return false;
    }

    /** A line ran as often as its most frequent instruction. One whose instructions never ran gets a zero. */
    void addTo(SampleProfile profile) {
        Map<Place, Long> counts = new HashMap<>();
        for (CodeLine line : code.lines(function)) {
            if (!isCounted(line)) continue;
            List<SourceFrame> frames = code.inlineStack(line.address());
            // Line 0 is code that the compiler has merged from several places.
            if (frames.isEmpty() || frames.getFirst().line() == 0) continue;
            long count = hits.getOrDefault(line.address(), 0L)
                    * Discriminator.decode(frames.getFirst().discriminator()).copies();
            counts.merge(new Place(samplesOf(frames, profile), location(frames.getFirst())), count, Math::max);
        }
        counts.forEach((place, count) -> place.function.add(place.location, count));

        long entries = launches > 0 ? launches : hits.firstEntry().getValue();
        profile.function(function.symbol()).addHead(entries);
        if (holdsKernelBody) profile.function(OPENCL_BODY + function.symbol()).addHead(entries);
    }

    /** Some instructions leave a record only sometimes, and some decoders give gfx9's barrier two. */
    private boolean isCounted(CodeLine line) {
        if (line.kind() == Kind.BARRIER) return false;
        Footprint.Presence presence = Footprint.of(line, family).presence();
        boolean certain = presence == Footprint.Presence.ALWAYS || presence == Footprint.Presence.SCALED_MFMA;
        return (certain && line.kind() != Kind.END) || hits.containsKey(line.address());
    }

    /** The entry for the innermost frame, inside those of its callers. */
    private FunctionSamples samplesOf(List<SourceFrame> frames, SampleProfile profile) {
        FunctionSamples samples = profile.function(function.symbol());
        for (int caller = frames.size() - 1; caller > 0; caller--) {
            String callee = frames.get(caller - 1).linkageName();
            boolean kernelBody = caller == frames.size() - 1 && callee.equals(OPENCL_BODY + function.symbol());
            holdsKernelBody |= kernelBody;
            samples = kernelBody ? profile.function(callee) : samples.inlined(location(frames.get(caller)), callee);
        }
        return samples;
    }

    private static Location location(SourceFrame frame) {
        int offset = (frame.line() - frame.functionLine()) & Location.LARGEST_OFFSET;
        return new Location(offset, Discriminator.decode(frame.discriminator()).base());
    }
}
