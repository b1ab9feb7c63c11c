import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.capture.Capture;

/** Prints the three instructions of each kernel that stalled longest. */
void main(String[] arguments) {
    for (KernelProfile kernel : Hotspots.of(Capture.open(Path.of(arguments[0]))).kernels()) {
        kernel.spots().stream()
                .sorted(Comparator.comparingLong(spot -> -spot.cost().stall()))
                .limit(3)
                .forEach(spot -> IO.println(kernel.kernel() + "  " + spot.cost().stall() + "  " + spot.text()));
    }
}
