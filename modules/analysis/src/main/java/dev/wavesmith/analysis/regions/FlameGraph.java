package dev.wavesmith.analysis.regions;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import java.io.StringWriter;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Draws a flame graph as an SVG file that needs no script. A frame's tooltip has its whole name and its weight. */
public final class FlameGraph {
    private static final int WIDTH = 1200;
    private static final int MARGIN = 10;
    private static final int ROW = 18;
    private static final int HEADING = 30;
    private static final int TEXT_INSET = 4;
    private static final double CHARACTER_WIDTH = 7.3;
    private static final int FEWEST_CHARACTERS = 4;
    private static final double NARROWEST = 0.2;
    /** Hues from red to yellow. */
    private static final int WARM_HUES = 55;

    private final XMLStreamWriter svg;
    private final long total;
    private final double pixelsPerCycle;

    private FlameGraph(XMLStreamWriter svg, long total) {
        this.svg = svg;
        this.total = total;
        this.pixelsPerCycle = (WIDTH - 2.0 * MARGIN) / Math.max(total, 1);
    }

    public static void write(Flame flame, String heading, TextBuffer out) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter svg = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            new FlameGraph(svg, flame.total()).writeDocument(flame, heading);
            svg.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        out.line(text.toString());
    }

    private void writeDocument(Flame flame, String heading) throws XMLStreamException {
        int height = HEADING + ROW * depth(flame) + MARGIN;
        start(
                "svg",
                "xmlns",
                "http://www.w3.org/2000/svg",
                "width",
                WIDTH,
                "height",
                height,
                "viewBox",
                "0 0 " + WIDTH + " " + height,
                "font-family",
                "monospace",
                "font-size",
                12);
        leaf("rect", "", "width", "100%", "height", "100%", "fill", "white");
        leaf("text", heading, "x", MARGIN, "y", ROW, "font-weight", "bold");
        draw(flame, MARGIN, height - MARGIN - ROW);
        svg.writeEndElement();
    }

    private int depth(Flame frame) {
        int above = 0;
        for (Flame child : frame.children()) {
            if (width(child) >= NARROWEST) above = Math.max(above, depth(child));
        }
        return above + 1;
    }

    private void draw(Flame frame, double x, int y) throws XMLStreamException {
        double width = width(frame);
        if (width < NARROWEST) return;
        String name = frame.name();
        svg.writeCharacters("\n");
        start("g");
        leaf("title", name + ": " + Texts.count(frame.total(), "cycle") + ", " + Texts.percent(frame.total(), total));
        leaf(
                "rect",
                "",
                "x",
                pixels(x),
                "y",
                y,
                "width",
                pixels(width),
                "height",
                ROW,
                "stroke",
                "white",
                "fill",
                "hsl(" + Math.floorMod(name.hashCode(), WARM_HUES) + ",85%,68%)");
        int room = (int) ((width - 2 * TEXT_INSET) / CHARACTER_WIDTH);
        if (room >= FEWEST_CHARACTERS) {
            leaf("text", Texts.shorten(name, room), "x", pixels(x + TEXT_INSET), "y", y + ROW - TEXT_INSET - 1);
        }
        svg.writeEndElement();
        for (Flame child : frame.children()) {
            draw(child, x, y - ROW);
            x += width(child);
        }
    }

    private double width(Flame frame) {
        return frame.total() * pixelsPerCycle;
    }

    private static double pixels(double exact) {
        return Math.round(exact * 10) / 10.0;
    }

    private void start(String element, Object... attributes) throws XMLStreamException {
        svg.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2)
            svg.writeAttribute(attributes[i].toString(), attributes[i + 1].toString());
    }

    private void leaf(String element, String text, Object... attributes) throws XMLStreamException {
        start(element, attributes);
        svg.writeCharacters(Texts.printable(text));
        svg.writeEndElement();
    }
}
