package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.DebugLocations;
import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.markers.AddressTrace;
import dev.wavesmith.markers.Marker;
import dev.wavesmith.markers.MarkerWord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the sites of barrier markers, memory markers and address traces. */
final class AutomaticSites {
    private static final Marker SIGNAL = Marker.point("barrier_signal", 0);
    private static final Marker WAIT = Marker.point("barrier_wait", 0);
    private static final Marker BARRIER = Marker.point("barrier", 0);
    private static final Marker LOAD = Marker.point("vmem_load", 0);
    private static final Marker STORE = Marker.point("vmem_store", 0);

    static final List<Marker> BARRIER_MARKERS = List.of(SIGNAL, WAIT, BARRIER);
    static final List<Marker> MEMORY_MARKERS = List.of(LOAD, STORE);

    private static final Map<String, Marker> BARRIER_INTRINSICS = Map.of(
            "llvm.amdgcn.s.barrier", BARRIER,
            "llvm.amdgcn.s.barrier.signal", SIGNAL,
            "llvm.amdgcn.s.barrier.signal.var", SIGNAL,
            "llvm.amdgcn.s.barrier.signal.isfirst", SIGNAL,
            "llvm.amdgcn.s.barrier.wait", WAIT);

    private AutomaticSites() {}

    static boolean isBarrier(Instruction instruction) {
        return BARRIER_INTRINSICS.containsKey(instruction.callee());
    }

    /** A signal is marked after and a wait before, so that a pair of them can share one marker in between. */
    static List<Site> barriers(List<Instruction> instructions) {
        List<Site> sites = new ArrayList<>();
        for (int i = 0; i < instructions.size(); i++) {
            Instruction instruction = instructions.get(i);
            Marker marker = BARRIER_INTRINSICS.get(instruction.callee());
            if (marker == null) continue;
            if (!marker.equals(SIGNAL)) {
                sites.add(point(i, instruction, marker));
            } else if (WAIT.equals(
                    BARRIER_INTRINSICS.get(instructions.get(i + 1).callee()))) {
                sites.add(point(++i, instruction, BARRIER));
            } else {
                sites.add(point(i + 1, instruction, SIGNAL));
            }
        }
        return sites;
    }

    /** A marker follows each full chunk of a run, and its rest. A run is all loads or all stores, in one block. */
    static List<Site> memoryRuns(List<Instruction> instructions, MarkerOptions.MemoryRuns runs) {
        List<Site> sites = new ArrayList<>();
        Marker runMarker = LOAD;
        int chunk = 0;
        for (int i = 0; i < instructions.size(); i++) {
            Instruction instruction = instructions.get(i);
            Optional<String> operation = MemoryAccess.vectorOperation(instruction);
            if (operation.isEmpty()) continue;
            Marker marker = operation.get().equals(MemoryAccess.LOAD) ? LOAD : STORE;
            boolean extendsChunk = chunk > 0
                    && chunk < runs.length()
                    && marker.equals(runMarker)
                    && sites.getLast().origin().block() == instruction.block()
                    && i - sites.getLast().position() <= runs.largestGap();
            if (extendsChunk) sites.removeLast();
            sites.add(point(i + 1, instruction, marker));
            chunk = extendsChunk ? chunk + 1 : 1;
            runMarker = marker;
        }
        return sites;
    }

    static List<Site> addresses(DeviceFunction function, MarkerOptions options) {
        List<Site> sites = new ArrayList<>();
        int lanes = function.lanes();
        for (int i = 0; i < function.instructions().size(); i++) {
            Instruction instruction = function.instructions().get(i);
            Optional<MemoryAccess> access = MemoryAccess.of(instruction);
            Optional<AddressTrace.Space> space = access.flatMap(found -> found.tracedAs(options));
            if (space.isEmpty()) continue;
            Marker marker = Marker.address(
                    new AddressTrace(space.get(), access.orElseThrow().operation(), lanes),
                    DebugLocations.of(function.function().module(), instruction),
                    access.get().data().bytes());
            sites.add(new Site(i, instruction, new Mark.Address(marker, access.get())));
        }
        return sites;
    }

    private static Site point(int position, Instruction origin, Marker marker) {
        return new Site(position, origin, new Mark.Named(marker, MarkerWord.POINT, Optional.empty()));
    }
}
