package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.DebugLocations;
import dev.wavesmith.llvmir.FunctionBody;
import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.IrFunction;
import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.markers.Marker;
import dev.wavesmith.markers.MarkerWord;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A function for a known GPU, with the markers that its text already asks for. */
final class DeviceFunction {
    /** Stands for a region whose name is not a constant. Dropping its entry would pair its exit with another region. */
    static final String UNNAMED = "(unnamed)";
    /** Clang moves an OpenCL kernel's body into a function with this prefix. */
    private static final String OPENCL_BODY = "__clang_ocl_kern_imp_";

    private final IrFunction function;
    private final Family family;
    private final FunctionBody body;
    private final LocalValues values;
    private final List<Site> requested = new ArrayList<>();
    private final BitSet markers = new BitSet();
    private final Map<Integer, MarkerCall> markerCalls = new LinkedHashMap<>();
    private final List<Instruction> unresolved = new ArrayList<>();
    private final List<Instruction> calls = new ArrayList<>();

    DeviceFunction(IrFunction function, Family family) {
        this.function = function;
        this.family = family;
        this.body = function.body();
        this.values = new LocalValues(body);
        for (int i = 0; i < instructions().size(); i++) {
            if (instructions().get(i).is("call")) readCall(i, instructions().get(i));
        }
    }

    IrFunction function() {
        return function;
    }

    Family family() {
        return family;
    }

    FunctionBody body() {
        return body;
    }

    List<Instruction> instructions() {
        return body.instructions();
    }

    LocalValues values() {
        return values;
    }

    int lanes() {
        return family == Family.GFX9 || function.attribute("target-features").contains("+wavefrontsize64") ? 64 : 32;
    }

    boolean isKernel() {
        return function.hasCallingConvention("amdgpu_kernel");
    }

    /** The sites of marker calls, numeric markers and placeholders, in order. */
    List<Site> requested() {
        return requested;
    }

    /** Whether an instruction only asks for a marker, and so will be replaced. */
    boolean isMarker(int index) {
        return markers.get(index);
    }

    /** The calls of the named marker functions, by position. */
    Map<Integer, MarkerCall> markerCalls() {
        return markerCalls;
    }

    /** The marker calls whose names are not constant here. */
    List<Instruction> unresolved() {
        return unresolved;
    }

    /** The direct calls of functions that the module defines. */
    List<Instruction> calls() {
        return calls;
    }

    /** The first place for code in the entry block: after the stack variables, which must stay there. */
    int entryPosition() {
        int position = 0;
        while (instructions().get(position).is("alloca")
                || instructions().get(position).is("addrspacecast")) position++;
        return position;
    }

    /** The sites at its entry and at its returns. A kernel has none, nor has a function that must end in a call. */
    List<Site> edges(int earlySize) {
        if (isKernel() || function.name().startsWith(OPENCL_BODY)) return List.of();
        Marker marker = Marker.function(function.name(), DebugLocations.of(function));
        List<Site> edges = new ArrayList<>();
        int entry = entryPosition();
        edges.add(new Site(entry, instructions().get(entry), new Mark.FunctionEdge(marker, earlySize, true)));
        for (int i = 0; i < instructions().size(); i++) {
            Instruction instruction = instructions().get(i);
            if (instruction.is("call") && instruction.isMustTail()) return List.of();
            if (instruction.is("ret"))
                edges.add(new Site(i, instruction, new Mark.FunctionEdge(marker, earlySize, false)));
        }
        return edges;
    }

    private void readCall(int index, Instruction call) {
        String callee = call.callee();
        String assembly = callee.isEmpty() ? call.assembly() : "";
        MarkerCall named = MarkerCall.named(callee.isEmpty() ? assembly : callee);
        boolean shortForm = callee.equals(Intrinsic.TRACE_DATA_SHORT.function);
        if (named != null) {
            if (!callee.isEmpty()) markerCalls.put(index, named);
            markers.set(index);
            markOf(named, call).ifPresent(mark -> request(index, mark));
        } else if (shortForm || callee.equals(Intrinsic.TRACE_DATA.function)) {
            request(index, new Mark.Numeric(call.argument(0), shortForm));
        } else if (!assembly.isEmpty()) {
            EdgePlaceholder.read(assembly).ifPresent(edge -> request(index, edge));
        } else if (function.module().function(callee).isPresent()) {
            calls.add(call);
        }
    }

    private void request(int index, Mark mark) {
        markers.set(index);
        requested.add(new Site(index, instructions().get(index), mark));
    }

    private Optional<Mark> markOf(MarkerCall kind, Instruction call) {
        if (!call.result().isEmpty()) throw call.error("a marker function must be declared to return void");
        if (kind == MarkerCall.EXIT) return Optional.of(new Mark.Exit());
        Optional<String> name = values.string(call.argument(0));
        if (name.isEmpty()) unresolved.add(call);
        if (kind == MarkerCall.ENTER) {
            return Optional.of(new Mark.Named(Marker.scope(name.orElse(UNNAMED)), MarkerWord.ENTER, Optional.empty()));
        }
        Optional<Operand> payload = kind == MarkerCall.DATA ? Optional.of(call.argument(1)) : Optional.empty();
        return name.map(
                text -> new Mark.Named(Marker.point(text, payload.isPresent() ? 1 : 0), MarkerWord.POINT, payload));
    }
}
