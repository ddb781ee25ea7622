package dev.reins.store.masking;

import java.util.List;

/**
 * What one {@link Masker} knows, for that of another process which shows the same session.
 *
 * @param inText those that are masked wherever they turn up
 * @param asValue those that are masked only as a whole value
 */
public record SharedSecrets(List<String> inText, List<String> asValue) {
    @Override
    public String toString() {
        return Masker.MASK;
    }
}
