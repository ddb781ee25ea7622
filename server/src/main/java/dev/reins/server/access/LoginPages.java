package dev.reins.server.access;

import static org.eclipse.jetty.util.StringUtil.sanitizeXmlString;

import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Writes the page that tells a browser why it was refused, and how to sign in. The page loads nothing. */
final class LoginPages {
    private static final String PAGE = """
            <!doctype html>
            <html lang="en">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="color-scheme" content="light dark">
            <link rel="icon" href="data:,">
            <title>Reins</title>
            <style>
              body { font: 1rem/1.55 system-ui, sans-serif; max-width: 32rem; margin: 16vh auto; padding: 0 1.5rem }
              h1 { font-size: 1.4rem; font-weight: 600 }
            </style>
            <!-- content -->
            </html>
            """;
    private static final String FOR_OWNER = """
            <p>Run <code>reins app</code> on the hub's machine, or <a href="/">sign in</a> with the hub's token.</p>
            """;
    private static final String FOR_GUEST = """
            <p>Open the whole link that <code>/share</code> printed. A link works until that sharing stops.</p>
            """;

    private LoginPages() {}

    static void refuse(HttpError error, Access access, Response response, Callback callback) {
        String title = switch (error.status()) {
            case 401 -> "This browser is not signed in to Reins";
            case 404 -> "Reins has no such page";
            default -> "Reins cannot open this page";
        };
        String advice = error.status() != 401 ? "" : access.isOwner() ? FOR_OWNER : FOR_GUEST;
        response.setStatus(error.status());
        String content =
                "<main><h1>" + title + "</h1><p>" + sanitizeXmlString(error.getMessage()) + "</p>" + advice + "</main>";
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/html;charset=utf-8");
        Content.Sink.write(response, true, PAGE.replace("<!-- content -->", content), callback);
    }
}
