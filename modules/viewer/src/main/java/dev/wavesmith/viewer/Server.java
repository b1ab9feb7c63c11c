package dev.wavesmith.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.wavesmith.base.InputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/**
 * Serves the page and a viewer's documents on loopback.
 *
 * <p>Other users of the machine can reach loopback too, so every path starts with a random token. A web page in the
 * user's own browser could reach it under a name of its own, so the Host header must name loopback. Its port is not
 * checked, as an SSH tunnel may change it.
 */
public final class Server implements AutoCloseable {
    private static final String ADDRESS = "127.0.0.1";
    private static final Pattern LOOPBACK =
            Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);
    private static final int TOKEN_BYTES = 16;
    private static final String TEXT = "text/plain; charset=utf-8";

    @SuppressWarnings("ArrayRecordComponent") // It is only written out.
    private record Reply(int status, String type, byte[] body) {
        static Reply error(int status, String message) {
            return new Reply(status, TEXT, (message + "\n").getBytes(UTF_8));
        }
    }

    private final Viewer viewer;
    private final HttpServer http;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final String root;

    private Server(Viewer viewer, HttpServer http) {
        this.viewer = viewer;
        this.http = http;
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        root = "/" + HexFormat.of().formatHex(token);
    }

    /** Port 0 takes any that is free. */
    public static Server start(Viewer viewer, int port) {
        // Otherwise a reply's body waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            Server server = new Server(
                    viewer, HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(ADDRESS), port), 0));
            server.http.createContext("/", server::handle);
            server.http.setExecutor(server.threads);
            server.http.start();
            return server;
        } catch (IOException e) {
            throw new InputException(
                    "cannot listen on port " + port + ": " + e.getMessage() + "; --port names another", e);
        }
    }

    /** The page's address, with the token. */
    public URI url() {
        InetSocketAddress bound = http.getAddress();
        return URI.create("http://" + bound.getAddress().getHostAddress() + ":" + bound.getPort() + root + "/");
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdown();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Headers headers = exchange.getResponseHeaders();
            Reply reply = reply(exchange, headers);
            headers.set("Content-Type", reply.type);
            headers.set("Cache-Control", "no-store");
            headers.set("Content-Security-Policy", "frame-ancestors 'none'");
            headers.set("Cross-Origin-Resource-Policy", "same-origin");
            headers.set("Referrer-Policy", "no-referrer");
            headers.set("X-Content-Type-Options", "nosniff");
            boolean bare = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(reply.status, bare ? -1 : reply.body.length);
            if (!bare) exchange.getResponseBody().write(reply.body);
        }
    }

    private Reply reply(HttpExchange exchange, Headers headers) {
        List<String> hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
        if (hosts.size() != 1 || !LOOPBACK.matcher(hosts.getFirst()).matches())
            return Reply.error(403, "Open this page as localhost or " + ADDRESS + ".");
        String path = Objects.requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
        String token = path.substring(0, Math.min(path.length(), root.length()));
        if (!MessageDigest.isEqual(root.getBytes(UTF_8), token.getBytes(UTF_8)))
            return Reply.error(403, "Open the whole URL that `wavesmith view` printed.");
        if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            headers.set("Allow", "GET, HEAD");
            return Reply.error(405, "Nothing here can be changed.");
        }
        String rest = path.substring(root.length());
        if (rest.equals("/")) return new Reply(200, "text/html; charset=utf-8", Page.html());
        if (rest.startsWith("/")) return document(rest.substring(1), headers);
        headers.set("Location", root + "/");
        return Reply.error(302, "The page's address ends with a slash.");
    }

    private Reply document(String path, Headers headers) {
        try {
            byte[] json = viewer.get(path).map(Json::gzipped).orElse(null);
            if (json == null) return Reply.error(404, "The capture has no such data.");
            headers.set("Content-Encoding", "gzip");
            return new Reply(200, "application/json", json);
        } catch (InputException e) {
            return Reply.error(500, String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return Reply.error(500, "Out of memory; allow more with WAVESMITH_JAVA_OPTS=-Xmx8g");
        } catch (RuntimeException | StackOverflowError e) {
            return Reply.error(500, "Internal error: " + e);
        }
    }
}
