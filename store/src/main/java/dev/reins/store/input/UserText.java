package dev.reins.store.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads a text file that the user gave. */
public final class UserText {
    private UserText() {}

    /**
     * The whole text, as it is.
     *
     * @param remedy the sentence that says what to do about a file past the limit
     * @throws UsageException if it is past the limit, or is no UTF-8. A zero byte counts as that, since UTF-16 has them
     */
    public static String read(InputStream in, String name, int limitMib, String remedy) throws IOException {
        byte[] bytes = in.readNBytes((limitMib << 20) + 1);
        if (bytes.length > limitMib << 20) {
            throw new UsageException(name + " is over the limit of " + limitMib + " MiB. " + remedy);
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            if (text.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            return text;
        } catch (CharacterCodingException e) {
            throw new UsageException(name + " is not text in UTF-8. Save it as UTF-8.");
        }
    }
}
