package dev.wavesmith.cli;

import dev.wavesmith.base.Texts;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** Runs the commands that a file lists, so that the JVM can record what they load in its ahead-of-time cache. */
public final class Training {
    private Training() {}

    public static void main(String[] arguments) {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), nowhere, new PrintStream(nowhere), System.getenv());
        Texts.read(Path.of(arguments[0])).lines().forEach(line -> {
            if (Main.run(List.of(line.split(" +")), terminal) == Exit.BAD_INPUT) {
                System.err.println("wavesmith: warning: this training run failed: " + line);
            }
        });
        System.exit(Exit.OK);
    }
}
