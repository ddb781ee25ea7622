package dev.reins.terminal.chat;

import dev.reins.client.model.Content;
import dev.reins.store.history.SavedDrafts;
import dev.reins.store.history.SavedDrafts.SavedDraft;
import dev.reins.store.masking.Masker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;

/** Saves each tab's draft a moment after it changes and when the chat ends, and brings a saved one back. The chat's loop owns it. */
public final class DraftSaver {
    private static final Duration DELAY = Duration.ofMillis(500);

    private final Chat chat;
    private final SavedDrafts drafts;
    /** What this chat has last written or read for each tab. */
    private final Map<Tab, SavedDraft> saved = new WeakHashMap<>();

    private final Set<Tab> restored = Collections.newSetFromMap(new WeakHashMap<>());
    private CompletableFuture<Void> writing = CompletableFuture.allOf();
    private boolean due;

    public DraftSaver(Chat chat) {
        this.chat = chat;
        this.drafts = new SavedDrafts(chat.environment());
    }

    /** Call it after each frame. */
    public void check() {
        Tab tab = chat.tab();
        if (restored.add(tab)) {
            restore(tab, restored.size() == 1);
        }
        if (!due && differs(tab)) {
            due = true;
            chat.loop().after(DELAY, this::save);
        }
    }

    private void restore(Tab tab, boolean first) {
        String session = tab.resumedId();
        if (session != null || first) {
            chat.job(() -> drafts.adopt(session, tab.workspace()), found -> {
                if (!found.isEmpty() && tab.equals(chat.tab())) {
                    saved.put(tab, found);
                    String typed = chat.draft().text();
                    chat.draft().set(typed.isEmpty() ? found.text() : found.text() + "\n" + typed);
                    chat.draft().attachments().addAll(found.attachments());
                    chat.note(
                            tab,
                            "Your draft is back"
                                    + (found.text().contains(Masker.MASK) ? ", with *** for a secret." : "."));
                }
            });
        }
    }

    private SavedDraft draftOf(Tab tab) {
        boolean shown = tab.equals(chat.tab());
        String session = !tab.isUsed() ? null : tab.savedId() != null ? tab.savedId() : tab.resumedId();
        // A command's output reaches the disk only once the user has sent it.
        List<Content> attachments = chat.draft().attachments().stream()
                .filter(each -> shown && !ShellAttachment.isOne(each))
                .toList();
        return new SavedDraft(session, tab.workspace(), shown ? chat.draft().text() : tab.draft, attachments);
    }

    private boolean differs(Tab tab) {
        SavedDraft now = draftOf(tab);
        SavedDraft before = saved.get(tab);
        if (before == null || before.isEmpty()) {
            return !now.isEmpty();
        }
        return !now.text().equals(before.text())
                || now.attachments().size() != before.attachments().size()
                || !Objects.equals(now.session(), before.session());
    }

    /** The chat waits for the writing when it ends. */
    public void save() {
        due = false;
        List<SavedDraft> changes = new ArrayList<>();
        saved.forEach((tab, draft) -> {
            if (draft.session() == null && !draft.isEmpty() && !chat.tabs().has(tab)) {
                changes.add(draft.cleared());
            }
        });
        saved.keySet().removeIf(tab -> !chat.tabs().has(tab));
        for (Tab tab : chat.tabs().all()) {
            if (differs(tab)) {
                SavedDraft now = draftOf(tab);
                SavedDraft before = saved.put(tab, now);
                if (before != null && !Objects.equals(before.session(), now.session())) {
                    changes.add(before.cleared());
                }
                changes.add(now);
            }
        }
        CompletableFuture<Void> earlier = writing;
        writing = chat.sessions().inBackground(() -> {
            earlier.join();
            changes.forEach(drafts::save);
        });
    }
}
