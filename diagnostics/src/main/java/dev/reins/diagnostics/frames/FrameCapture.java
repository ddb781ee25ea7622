package dev.reins.diagnostics.frames;

import dev.reins.client.model.Traffic;
import dev.reins.store.masking.ClientSecrets;
import dev.reins.store.masking.LiveMasker;
import dev.reins.store.masking.Masker;
import java.util.function.Consumer;

/**
 * Masks records and hands them on as frames, one at a time. Any thread may bring them. It teaches the masker the secrets in
 * hand-written frames, so it has to see a record before a trace does.
 */
public final class FrameCapture implements Consumer<Traffic> {
    private final FrameDescriber framer = new FrameDescriber();
    private final ClientSecrets secrets;
    private final LiveMasker masker;

    public FrameCapture(Masker masker, Consumer<RecordedFrame> frames) {
        this.secrets = new ClientSecrets(masker);
        this.masker = new LiveMasker(masker, traffic -> frames.accept(framer.next(traffic)));
    }

    @Override
    public synchronized void accept(Traffic traffic) {
        secrets.learn(traffic);
        masker.accept(traffic);
    }

    /** Hands on now what is held back in case a secret starts in it. */
    public void finish() {
        masker.finish();
    }
}
