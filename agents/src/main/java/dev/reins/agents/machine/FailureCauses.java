package dev.reins.agents.machine;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLHandshakeException;

/** Describes the causes of file and network failures for error messages. */
public final class FailureCauses {
    private FailureCauses() {}

    /** Why a file or network operation failed. For the commonest causes the JDK's message is only a path or a host. */
    public static String of(Exception failure) {
        return switch (failure) {
            case AccessDeniedException denied -> "permission denied for " + denied.getFile();
            case NoSuchFileException missing -> missing.getFile() + " does not exist";
            case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
            case UnknownHostException unknown -> "the host " + unknown.getMessage() + " was not found";
            case SocketTimeoutException silent -> "the server stopped answering";
            case SSLHandshakeException untrusted
            when untrusted.getCause() instanceof GeneralSecurityException ->
                "Java does not trust the server's certificate for this host; SSL_CERT_FILE can name its authority";
            case EOFException early -> "the data ends too early";
            default -> plain(requireNonNullElse(failure.getMessage(), "no cause was given"), 300);
        };
    }

    /** A stranger's text on one line, without control codes or bidirectional marks, and cut to a length. */
    public static String plain(String text, int length) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int next = text.codePointAt(i);
            if (line.length() >= length) {
                return line + "…";
            } else if (Character.isWhitespace(next)) {
                line.append(' ');
            } else if (!Character.isISOControl(next) && Character.getType(next) != Character.FORMAT) {
                line.appendCodePoint(next);
            }
        }
        return line.toString().strip();
    }
}
