package dev.reins.present.export;

import dev.reins.client.model.Content;
import dev.reins.client.system.Resources;
import java.util.List;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;

/** A conversation as one page that has no script and loads nothing. */
final class HtmlPage implements ExportPage {
    private static final String HEAD = """
            <!doctype html>
            <html>
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            """;

    private final StringBuilder out = new StringBuilder();
    private final List<Extension> extensions = List.of(TablesExtension.create());
    private final Parser parser = Parser.builder().extensions(extensions).build();
    private final HtmlRenderer renderer = HtmlRenderer.builder()
            .extensions(extensions)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .urlSanitizer(new DefaultUrlSanitizer(List.of("http", "https", "mailto")))
            .build();

    @Override
    public void begin(String title, String facts) {
        out.append(HEAD + element("title", "", title) + "<style>\n" + Resources.text(HtmlPage.class, "page.css"));
        out.append("</style>\n</head>\n<body>\n" + element("h1", "", title) + element("p", "facts", facts));
    }

    @Override
    public void speaker(String name, boolean user) {
        out.append(element("h2", user ? "speaker user" : "speaker", name));
    }

    @Override
    public void markdown(String source) {
        try {
            Node document = parser.parse(source);
            document.accept(new ImagesAsLinks());
            out.append(renderer.render(document));
        } catch (StackOverflowError nestedTooDeeply) {
            code("", source);
        }
    }

    private static final class ImagesAsLinks extends AbstractVisitor {
        @Override
        public void visit(Image image) {
            Link link = new Link(image.getDestination(), image.getTitle());
            link.appendChild(new Text(image.getFirstChild() instanceof Text alt ? alt.getLiteral() : "Image"));
            image.insertAfter(link);
            image.unlink();
        }
    }

    @Override
    public void quote(String text) {
        out.append(element("div", "prompt", text.strip()));
    }

    @Override
    public void aside(String text) {
        out.append(element("p", "aside", text));
    }

    @Override
    public void code(String language, String text) {
        out.append("<pre><code>");
        text.stripTrailing().lines().forEach(line -> {
            boolean changed = language.equals("diff") && (line.startsWith("+") || line.startsWith("-"));
            out.append(changed ? element(line.startsWith("+") ? "ins" : "del", "", line) : escaped(line) + "\n");
        });
        out.append("</code></pre>\n");
    }

    @Override
    public void image(Content.Image image) {
        if (image.mimeType().matches("image/(png|jpeg|gif|webp)")) {
            out.append("<img alt=\"Image\" src=\"data:" + image.mimeType() + ";base64,");
            out.append(escaped(image.data())).append("\">\n");
        } else {
            aside("Image (" + image.mimeType() + ")");
        }
    }

    @Override
    public void folded(String summary, Runnable body) {
        out.append("<details>").append(element("summary", "", summary));
        body.run();
        out.append("</details>\n");
    }

    @Override
    public String end() {
        return out + "</body>\n</html>\n";
    }

    private static String element(String tag, String style, String text) {
        String attributes = style.isEmpty() ? "" : " class=\"" + style + "\"";
        return "<" + tag + attributes + ">" + escaped(text) + "</" + tag + ">\n";
    }

    static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
