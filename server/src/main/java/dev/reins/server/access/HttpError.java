package dev.reins.server.access;

import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Thrown to refuse a request with an HTTP status and a sentence. */
public final class HttpError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public HttpError(int status, String sentence) {
        super(sentence);
        this.status = status;
    }

    public int status() {
        return status;
    }

    /** On HTTP/2 the rest of the request is then discarded. Jetty would reset the stream, and the client lose the status. */
    public void answer(Response response, Callback callback) {
        Request request = response.getRequest();
        boolean http2 = request.getConnectionMetaData().getHttpVersion() == HttpVersion.HTTP_2;
        Callback discard = Callback.from(() -> Content.Source.consumeAll(request, callback), callback::failed);
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain;charset=utf-8");
        Content.Sink.write(response, true, getMessage() + "\n", http2 ? discard : callback);
    }
}
