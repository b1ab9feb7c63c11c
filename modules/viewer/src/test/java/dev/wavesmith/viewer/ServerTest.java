package dev.wavesmith.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.base.InputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ServerTest {
    private static Viewer viewer;
    private static Server server;
    private static String root;

    @BeforeAll
    static void start() {
        viewer = Fixtures.viewer(List.of(Fixtures.example("gemm")), Fixtures.example("gemm"));
        server = Server.start(viewer, 0);
        root = server.url().getPath();
    }

    @AfterAll
    static void stop() {
        server.close();
        viewer.close();
    }

    @Test
    void listensOnLoopbackWithATokenOfItsOwn() {
        // The URL's host is read back from the bound socket.
        assertThat(server.url().toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
        try (Server second = Server.start(viewer, 0)) {
            assertThat(second.url().getPath()).isNotEqualTo(root);
        }
    }

    @Test
    void needsTheToken() throws IOException {
        assertThat(status(root + "index")).isEqualTo(200);
        assertThat(status(root.substring(0, root.length() - 1))).isEqualTo(302);
        String wrong = root.replaceFirst(".(?=/$)", root.endsWith("0/") ? "1" : "0");
        for (String path :
                List.of("/", "/index", "/0/assembly", wrong, wrong + "index", root.substring(0, 20) + "/index"))
            assertThat(status(path)).as(path).isEqualTo(403);
    }

    @Test
    void needsAHostHeaderThatNamesLoopback() throws IOException {
        // A tunnel's own port differs from the server's.
        for (String host : List.of("localhost:8080", "127.0.0.1:1", "[::1]:9", "LOCALHOST"))
            assertThat(reply("GET", root, "Host: " + host)).as(host).startsWith("HTTP/1.1 200");
        for (String host : List.of(
                "other.invalid", "localhost.other.invalid:80", "127.0.0.1.invalid", "localhost:80@x.invalid", ""))
            assertThat(reply("GET", root, "Host: " + host)).as(host).startsWith("HTTP/1.1 403");
        assertThat(reply("GET", root, "Accept: */*")).startsWith("HTTP/1.1 4");
        assertThat(reply("GET", root, "Host: localhost\r\nHost: other.invalid")).startsWith("HTTP/1.1 4");
    }

    @Test
    void servesOnlyTheCapturesData() throws IOException {
        assertThat(status(root + "0/source/0")).isEqualTo(200);
        List<String> paths = List.of(
                "../pom.xml",
                "%2e%2e/pom.xml",
                "main.js",
                "0/source/../../README.md",
                "0/source/gemm.hip",
                "0/source/" + Fixtures.example("gemm/gemm.hip"),
                "0/source/1",
                "1/overview",
                "0/tile/99/0/0",
                "0/tile/0/64/0",
                "0/tile/0/45/1",
                "0/tile/0/0/99999999999999999999",
                "0/wave/0/16/0",
                "0/wave/0/0/1",
                "0/wave/7/0/0");
        for (String path : paths) assertThat(status(root + path)).as(path).isEqualTo(404);
        assertThat(reply("POST", root + "index", "Host: localhost")).startsWith("HTTP/1.1 405");
    }

    @Test
    void keepsTheTokenAndTheDataFromOtherPages() throws IOException {
        assertThat(reply("GET", root, "Host: localhost").toLowerCase(Locale.ROOT))
                .contains("referrer-policy: no-referrer", "cache-control: no-store", "frame-ancestors 'none'")
                .contains("cross-origin-resource-policy: same-origin", "default-src 'none'")
                .doesNotContain("access-control-allow");
    }

    @Test
    void aPortInUseIsNamed() {
        int port = server.url().getPort();
        assertThatThrownBy(() -> Server.start(viewer, port))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot listen on port " + port);
    }

    private static int status(String path) throws IOException {
        return Integer.parseInt(reply("GET", path, "Host: localhost").split(" ", 3)[1]);
    }

    /** By hand, as HTTP clients mend paths and set the Host header themselves. */
    private static String reply(String method, String path, String headers) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.ofLiteral(server.url().getHost()), server.url().getPort())) {
            String request = method + " " + path + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
