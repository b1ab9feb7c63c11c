/**
 * Shows captures in a browser. A {@link dev.wavesmith.viewer.Viewer} answers the page's requests for documents, and
 * there are two ways to get page and documents to a user:
 *
 * {@snippet :
 * try (Viewer viewer = new Viewer(List.of(Subject.open(List.of(folder), Subject.Options.NONE, diagnostics)), threads)) {
 *     HtmlExport.write(viewer, 20_000_000, out, diagnostics);
 *     try (Server server = Server.start(viewer, 0)) {
 *         browse(server.url());
 *     }
 * }
 * }
 *
 * <p>The page itself is the JavaScript modules among the resources, in {@code page}. They need no build step.
 */
package dev.wavesmith.viewer;
