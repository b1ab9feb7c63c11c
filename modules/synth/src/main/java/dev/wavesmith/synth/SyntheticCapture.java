package dev.wavesmith.synth;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.OutputFile;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.capture.code.ElfCode;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.KernelSymbol;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Header;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;

/** A folder as rocprofv3 would leave it, with one code object and any number of synthetic dispatches. */
public final class SyntheticCapture {
    public static final long LOAD_ADDRESS = 0x7f40_2a00_0000L;
    /** Waves may start from this time on. */
    public static final long FIRST_CYCLE = 100;

    private static final long ID = 1;
    private static final int WORKGROUP_SIZE = 256;

    private final Path folder;
    private final CodeObject object;
    private final Code code;
    private Header header;

    /** Makes the folder, and puts a copy of the code object in it. */
    public SyntheticCapture(Path folder, Path codeObject) {
        this.folder = folder;
        this.object = CodeObject.open(codeObject);
        this.code = new ElfCode(object, ID, object.target(), true);
        this.header = Header.of(Family.of(object.target().generation()), 1, 0);
        try {
            Path copy = Files.createDirectories(folder)
                    .resolve("synthetic_" + object.target() + "_code_object_id_" + ID + ".out");
            Files.copy(codeObject, copy, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    public Code code() {
        return code;
    }

    public Header header() {
        return header;
    }

    public void setHeader(Header changed) {
        header = changed;
    }

    /** Writes the trace of a dispatch of the kernel with this symbol, whose workgroups {@code plan} starts. */
    public Path dispatch(long number, String kernel, Consumer<Run> plan) {
        KernelSymbol symbol = object.kernels().stream()
                .filter(each -> each.name().equals(kernel))
                .findFirst()
                .orElseThrow(() -> new InputException(object.name() + ": has no kernel " + kernel));
        long entry = symbol.function().address();
        Path file = folder.resolve("synthetic_0_shader_engine_0_" + number + ".att");
        OutputFile.write(file, List.of(), out -> {
            try (Emitter emitter = new Emitter(header, out)) {
                emitter.load(0, new Load(ID, LOAD_ADDRESS, object.loadedSize()), true);
                emitter.dispatch(FIRST_CYCLE, LOAD_ADDRESS + entry, WORKGROUP_SIZE);
                Run run = new Run(code, LOAD_ADDRESS, entry, emitter);
                plan.accept(run);
                run.finish();
            }
        });
        return file;
    }
}
