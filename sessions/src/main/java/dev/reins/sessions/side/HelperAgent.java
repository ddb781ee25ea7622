package dev.reins.sessions.side;

import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.client.system.Threads;
import dev.reins.store.history.SavedSession;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.HelperSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has an agent write the titles and summaries of some sessions, one at a time. Any thread may use it. */
public final class HelperAgent implements AutoCloseable {
    /** Further jobs are dropped: a summary that comes so many turns late helps nobody. */
    private static final int MAX_WAITING = 8;

    /** How long the end of an unattended turn waits for the title: too briefly for a person to notice. */
    private static final Duration TITLE_WAIT = Duration.ofMillis(300);

    private final HelperSettings settings;
    private final Masker masker;
    private final WarmConnection<SideAgent> warm;
    private final ExecutorService jobs = Threads.droppingQueue("reins-helper", MAX_WAITING);

    public HelperAgent(HelperSettings settings, Supplier<SideAgent.SideAgentSpec> agent, Masker masker) {
        this.settings = settings;
        this.masker = masker;
        this.warm = new WarmConnection<>(() -> new SideAgent(agent.get()));
    }

    /** Starts the agent, and returns at once. */
    public void warmUp() {
        warm.warmUp();
    }

    /** Works for a session from its next turn on. Without a person it writes no summaries. */
    public void follow(Session session, boolean attended) {
        session.addHook(new HelperHook(session, attended));
    }

    /** Why it could not be started or did not answer the last time; null if nothing went wrong. */
    public @Nullable String trouble() {
        return warm.trouble();
    }

    /** The answer, which is empty if there is none. */
    private CompletableFuture<String> ask(Supplier<String> prompt) {
        return CompletableFuture.supplyAsync(() -> answer(prompt), jobs);
    }

    private String answer(Supplier<String> prompt) {
        try {
            String text = prompt.get();
            return masker.text(warm.use(settings.timeout(), agent -> agent.ask(text)));
        } catch (AcpException | InterruptedException failed) {
            return "";
        }
    }

    /** Drops its jobs and begins to stop the agent. It returns at once. */
    public void dismiss() {
        warm.dismiss();
        jobs.shutdownNow();
    }

    @Override
    public void close() {
        dismiss();
        warm.close();
    }

    /** One session. Its hook calls come one at a time, and the monitor guards what the jobs share with them. */
    private final class HelperHook implements Hook {
        private final Session session;
        private final boolean attended;
        private final List<Runnable> held = new ArrayList<>();
        private boolean inTurn;
        private boolean wantsTitle;
        private int seen;
        private String prompt = "";
        private CompletableFuture<Void> titled = CompletableFuture.allOf();

        HelperHook(Session session, boolean attended) {
            this.session = session;
            this.attended = attended;
            List<Entry> past = session.state().entries();
            seen = past.size();
            wantsTitle = settings.titles() && past.stream().noneMatch(HelperHook::isPrompt);
        }

        private static boolean isPrompt(Entry entry) {
            return entry instanceof Entry.Message message && message.role() == Entry.Message.Role.USER;
        }

        @Override
        public Prompt beforePrompt(Session session, int turn, Prompt next) {
            prompt = HelperPrompts.typed(next);
            return next;
        }

        @Override
        public void turnBegan(Session session, int turn) {
            synchronized (this) {
                inTurn = true;
            }
            String first = prompt;
            if (wantsTitle && !first.isBlank() && !first.matches("/[\\w:-]+\\s*")) {
                wantsTitle = false;
                String masked = masker.text(first);
                String title = HelperPrompts.line(masked, settings.fallbackTitleLength());
                session.addRecord(SavedSession.WORKING_TITLE, Json.of(title));
                titled = ask(() -> HelperPrompts.forTitle(masked))
                        .thenAccept(answer -> entitle(HelperPrompts.title(answer)));
            } else if (attended && settings.summaries()) {
                warmUp();
            }
        }

        private void entitle(String written) {
            if (!written.isEmpty()) {
                session.setTitle(written);
            }
        }

        @Override
        public void afterPrompt(Session session, int turn, TurnResult result) {
            boolean finished = result.stopReason().equals(StopReason.END_TURN);
            if (!attended) {
                Threads.awaitAll(List.of(titled), finished ? TITLE_WAIT : Duration.ZERO);
            } else if (settings.summaries()) {
                List<Entry> all = session.state().entries();
                List<Entry> own = List.copyOf(all.subList(Math.min(seen, all.size()), all.size()));
                String asked = prompt;
                seen = all.size();
                if (finished && !result.empty()) {
                    var _ = ask(() -> HelperPrompts.forSummary(asked, own, masker))
                            .thenAccept(answer -> deliver(turn, HelperPrompts.summary(answer)));
                }
            }
            prompt = "";
            synchronized (this) {
                inTurn = false;
                held.forEach(Runnable::run);
                held.clear();
            }
        }

        /** In the middle of a later turn, a summary would cut its answer in two. */
        private synchronized void deliver(int turn, String summary) {
            if (summary.isEmpty()) {
                return;
            } else if (inTurn) {
                held.add(() -> session.setSummary(turn, summary));
            } else {
                session.setSummary(turn, summary);
            }
        }
    }
}
