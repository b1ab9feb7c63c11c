package dev.wavesmith.instrument.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.instrument.MarkerOptions;
import java.io.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs one compiler command. The compiler inherits this process's streams, folder and environment. */
public final class CompilerWrapper {
    /** Turns the markers of the header on. */
    private static final String ENABLING_MACRO = "-D__WAVESMITH_CC__=1";

    private static final String LIST_JOBS = "-###";
    /** A higher status stands for a signal. */
    private static final int LAST_EXIT_STATUS = 128;

    private final MarkerOptions options;
    private final Optional<ProfileUse> profile;
    private final int threads;
    private final Diagnostics diagnostics;

    /** A build with a profile is meant for use, so it leaves the header's markers off. */
    public CompilerWrapper(MarkerOptions options, Optional<Path> profile, int threads, Diagnostics diagnostics) {
        this.options = options;
        this.profile = profile.map(ProfileUse::new);
        this.threads = threads;
        this.diagnostics = diagnostics;
    }

    /** Returns the compiler's exit status. */
    public int run(List<String> command) {
        try (Workspace workspace = new Workspace()) {
            if (command.contains("-")) workspace.keepInput();
            Optional<JobListing> listing = listJobs(command, workspace);
            return listing.isPresent() ? build(command, listing.get(), workspace) : workspace.run(command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty if the command is faulty or lists jobs itself; running it as it is then gives the right output. */
    private static Optional<JobListing> listJobs(List<String> command, Workspace workspace) throws IOException {
        if (command.contains(LIST_JOBS)) return Optional.empty();
        List<String> listing = new ArrayList<>(command);
        int endOfFlags = command.contains("--") ? command.indexOf("--") : command.size();
        listing.add(endOfFlags, LIST_JOBS);
        // The driver turns colours on for a terminal, but here it writes to a file.
        boolean interactive =
                Optional.ofNullable(System.console()).map(Console::isTerminal).orElse(false);
        if (interactive && command.stream().noneMatch(word -> word.contains("color"))) {
            listing.add(endOfFlags, "-fdiagnostics-color");
        }
        Path log = workspace.newFile(".jobs");
        if (workspace.runQuietly(listing, log) != 0) return Optional.empty();
        JobListing jobs = JobListing.parse(new String(Files.readAllBytes(log), UTF_8));
        return jobs.hasErrors() ? Optional.empty() : Optional.of(jobs);
    }

    private int build(List<String> command, JobListing listing, Workspace workspace) throws IOException {
        DeviceCompile device = new DeviceCompile(workspace, options, threads, diagnostics);
        List<Job> jobs = new ArrayList<>();
        Set<Job> marked = new HashSet<>();
        boolean differs = false;
        for (Job listed : listing.jobs()) {
            Job job = prepare(listed, workspace);
            jobs.add(job);
            if (job.optimizesForGpu() && device.mayHaveMarkers(job)) marked.add(job);
            // Preprocessed source and the like must show the markers as well.
            differs |= job.isForGpu() && (profile.isPresent() || !job.optimizesForGpu());
        }
        if (marked.isEmpty() && !differs) return workspace.run(command);

        listing.messages().forEach(System.err::println);
        int status = runAll(jobs, job -> marked.contains(job) ? device.run(job) : workspace.run(job.words()));
        if (status == 0 && profile.isPresent()) profile.get().report(diagnostics);
        return status;
    }

    /** Like the driver, goes on to the other files after a failure, unless each is compiled for host and device. */
    private static int runAll(List<Job> jobs, Runner runner) throws IOException {
        boolean offloads = jobs.stream().anyMatch(job -> job.has("-fcuda-is-device"));
        Set<String> missing = new HashSet<>();
        int firstFailure = 0;
        for (Job job : jobs) {
            if (job.words().stream().noneMatch(missing::contains)) {
                int status = runOrLeaveNothing(job, runner);
                if (status == 0) continue;
                // A compile has given its own errors, unless it was killed.
                if (!job.isClang() || status > LAST_EXIT_STATUS) {
                    System.err.println(
                            "wavesmith: error: " + job.words().getFirst() + " failed with exit status " + status);
                }
                if (firstFailure == 0) firstFailure = status;
                if (offloads) break;
            }
            job.outputFile().ifPresent(missing::add);
        }
        return firstFailure;
    }

    private Job prepare(Job job, Workspace workspace) {
        if (!job.isForGpu()) return job;
        return profile.isPresent() ? profile.get().addTo(job, workspace) : job.with(ENABLING_MACRO);
    }

    @FunctionalInterface
    private interface Runner {
        int run(Job job) throws IOException;
    }

    /** Like the driver, removes the output of a job that fails, so that no stale file passes for its result. */
    private static int runOrLeaveNothing(Job job, Runner runner) throws IOException {
        int status = -1;
        try {
            status = runner.run(job);
            return status;
        } finally {
            Optional<Path> output = job.outputFile().map(Path::of);
            if (status != 0 && output.isPresent() && Files.isRegularFile(output.get())) Files.delete(output.get());
        }
    }
}
