package dev.wavesmith.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** The page as one piece of HTML, with its style and its modules inside. It is the same whether served or exported. */
final class Page {
    private static final String FIRST_MODULE = "main.js";
    private static final Pattern IMPORT = Pattern.compile("^import (\\{[^}]*}) from \"([^\"]+)\";", Pattern.MULTILINE);
    private static final Pattern EXPORT =
            Pattern.compile("^export ((?:async )?(?:function|class|const) (\\w+))", Pattern.MULTILINE);

    private final StringBuilder script = new StringBuilder("const modules = {};\n");
    private final Set<String> linked = new HashSet<>();

    private Page() {}

    /** The page up to where an export puts its documents. A browser needs no closing tags. */
    static byte[] html() {
        Page page = new Page();
        page.link(FIRST_MODULE);
        String script = page.script.toString();
        String style = resource("theme.css") + resource("page.css");
        // Only this very script and style may run, and no text can be turned into markup.
        String policy = "default-src 'none'; script-src " + hash(script) + "; style-src " + hash(style)
                + "; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
                + "; require-trusted-types-for 'script'; trusted-types 'none'";
        String head = "<meta http-equiv=\"Content-Security-Policy\" content=\"" + policy + "\">\n<style>" + style
                + "</style>\n<script type=\"module\">" + script + "</script>\n</head>";
        return resource("index.html").replace("</head>", head).getBytes(UTF_8);
    }

    /** Appends a module after those that it imports, as a function that returns its exports. */
    private void link(String name) {
        if (!linked.add(name)) return;
        String source = IMPORT.matcher(resource(name)).replaceAll(statement -> {
            String imported = URI.create(name).resolve(statement.group(2)).toString();
            link(imported);
            return "const $1 = modules[\"" + imported + "\"];";
        });
        List<String> exports =
                EXPORT.matcher(source).results().map(export -> export.group(2)).toList();
        script.append("modules[\"" + name + "\"] = (() => {\n")
                .append(EXPORT.matcher(source).replaceAll("$1"))
                .append("return { " + String.join(", ", exports) + " };\n})();\n");
    }

    /** A browser hashes a script after it has turned CRLF into LF, so a checkout's line ends must not count. */
    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream("page/" + name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
