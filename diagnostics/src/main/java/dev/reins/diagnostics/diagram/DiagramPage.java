package dev.reins.diagnostics.diagram;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.Sha256;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.system.Resources;
import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes the page as the frames come, and keeps none. They go into blocks of JSON that no browser runs, and the page's policy
 * admits only its own script and style.
 */
public final class DiagramPage {
    private static final int MAX_TEXT_CHARS = 1 << 20;

    /** Browsers limit the length of one string. */
    private static final int BLOCK_CHARS = 4 << 20;

    /** In the order of their imports, which are dropped when they are joined. */
    private static final List<String> SCRIPTS =
            List.of("frames.mjs", "rows.mjs", "elements.mjs", "detail.mjs", "diagram.mjs", "main.mjs");

    private static final String BLOCK = "<script type=\"application/json\" class=\"frames\">[\n";

    private final Writer out;
    private final String script = SCRIPTS.stream()
            .map(DiagramPage::resource)
            .collect(Collectors.joining())
            .replaceAll("(?m)^import .*\n", "");
    private long blockChars;
    private long chars;

    public DiagramPage(Writer out, String title) throws IOException {
        this.out = out;
        String style = resource("page.css");
        out.write(resource("page.html")
                .replace("{policy}", "default-src 'none'; script-src " + hash(script) + "; style-src " + hash(style))
                .replace("{style}", style));
        out.write("<script type=\"application/json\" id=\"name\">" + inert(Json.of(title)) + "</script>\n" + BLOCK);
    }

    /** Throws a {@link UsageException} past the limits of a {@link FrameLog}. */
    public void add(RecordedFrame frame) throws IOException {
        String text = frame.text();
        int kept = Math.min(text.length(), MAX_TEXT_CHARS);
        chars += kept;
        if (frame.number() > FrameLog.MAX_FRAMES || chars > FrameLog.MAX_CHARS) {
            String most = FrameLog.MAX_FRAMES + " frames and " + (FrameLog.MAX_CHARS >> 20) + " MiB";
            throw new UsageException(
                    "A page holds at most " + most + ". Make one of a part, as in `tail -n 100000 FILE > part.jsonl`.");
        }
        String row = inert(Json.array(
                frame.time() == null ? null : frame.time().toEpochMilli(),
                Words.of(frame.from()),
                Words.of(frame.kind()),
                frame.method(),
                frame.update(),
                frame.id(),
                frame.session(),
                frame.request(),
                frame.isProblem(),
                frame.summary(),
                frame.forgiven(),
                text.substring(0, kept),
                text.length()));
        if (blockChars > BLOCK_CHARS) {
            out.write("]</script>\n" + BLOCK);
            blockChars = 0;
        }
        out.write((blockChars == 0 ? "" : ",\n") + row);
        blockChars += row.length();
    }

    public void finish() throws IOException {
        out.write("]</script>\n<script type=\"module\">" + script + "</script>\n</body>\n</html>\n");
        out.flush();
    }

    /** With no {@code <}, nothing in it can end its element or open a comment. */
    private static String inert(Json json) {
        return json.toString().replace("<", "\\u003c");
    }

    /** A browser reads CRLF as LF before it checks a hash. */
    private static String resource(String name) {
        return Resources.text(DiagramPage.class, name).replace("\r\n", "\n");
    }

    private static String hash(String text) {
        byte[] digest = Sha256.newDigest().digest(text.getBytes(UTF_8));
        return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    }
}
