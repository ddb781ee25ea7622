package dev.reins.sessions.host;

import dev.reins.changes.Ledger;
import dev.reins.changes.LineRequest;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.SessionSummary;
import dev.reins.sessions.Blocking;
import dev.reins.sessions.ReadOnly;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.inventory.Inventory;
import dev.reins.sessions.outcome.WorkLimits;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.sessions.share.Share;
import dev.reins.store.history.PermissionRecord;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One session as the chat and the page drive it: commands go in, and events and an immutable status come out. Arguments are
 * plain values, and results are values or name files on this machine, so that an implementation can stand behind a socket.
 *
 * <p>Any thread may call it. A method returns at once unless it is {@link Blocking}. One that needs the session throws a
 * {@link UsageException} until that has been opened.
 */
public interface SessionController {
    /** Is told what happens, from any thread. Only {@link #event} may block. */
    interface Listener {
        /** The session has been opened, with this many entries from before. Its events follow, the first a resync. */
        default void opened(int inherited, List<PermissionRecord> decisions) {}

        /** The session is back after the loss of its agent. */
        default void resumed() {}

        default void event(Event event) {}

        /** A line that the agent has printed during a sign-in, which may be an address or a code. */
        default void signInOutput(String line) {}

        default void signedIn() {}

        /** It comes after the events that led to it. */
        default void problem(SessionProblem problem) {}

        /** Something that the session's owner would have printed, had it a window of its own. */
        default void warning(String text) {}

        /** Another window has closed the session, or its owner has ended. Nothing follows. */
        default void closed(String reason) {}

        /** The {@link #status} may be another. */
        default void changed() {}
    }

    /** The commands that give prompts and change the queue. */
    interface PromptCommands {
        /** Sends a prompt, or queues it. The owner's prompt starts a session that is not open. */
        void send(Prompt prompt, boolean steer, Sender sender);

        /**
         * Sends or queues a program's prompt, and cancels it once it passes a limit. It starts a session that is not open, and gives
         * the prompt's id.
         */
        long sendWithin(Prompt prompt, WorkLimits limits);

        /**
         * Lets the held prompts go, though a guest's call not those of the owner. The owner's call also gives up the options that
         * cannot be set, but for a mode on offer.
         */
        void resume(Sender sender);

        /** Keeps all prompts back while one is edited. Pauses are counted. */
        void pause(boolean paused);

        /** Gives a waiting prompt another text. Like the next two, it tells whether the prompt still waited. */
        boolean edit(long promptId, String text, List<Content> moreAttachments, Sender editor);

        boolean move(long promptId, int position);

        boolean remove(long promptId);

        /** Puts back one of the latest prompts that were removed, in a way that starts no turn. */
        void restore(long promptId);
    }

    /** The commands that answer the agent's questions, and say what is granted without one. */
    interface ApprovalCommands {
        /** The rules in force. */
        @ReadOnly
        List<RuleInForce> rules();

        /** Puts the session under another approval mode, with the rules that it has. */
        @Blocking
        void setMode(String mode);

        /**
         * Answers a question, and tells whether that was still open.
         *
         * @param window where it was answered, for the journal
         * @throws IllegalArgumentException if the answer does not fit
         */
        boolean answer(Question question, Answer answer, String window);

        /** Says no, as {@link #answer} does, and gives the agent the reason as soon as it can take a prompt. */
        boolean decline(Question question, String reason, String window);

        /** The rules that an open request can be saved as. None holds a secret. */
        @ReadOnly
        List<Rule> suggestRules(Question question);

        /** Whom a rule that is saved from this session holds for, such as "this project". */
        @ReadOnly
        String ruleReach(RuleScope scope);

        /** Puts a rule in force in the live sessions that it holds for at once, since the agent may ask again, and then saves it. */
        CompletableFuture<Void> saveRule(Rule rule, RuleScope scope);
    }

    /** A rule of a session, and whether it holds only in that session's project. */
    record RuleInForce(Rule rule, boolean projectOnly) {}

    /** The commands that sign the agent in and out. */
    interface SignInCommands {
        /**
         * Begins a person's sign-in. Afterwards, what was being opened or sent is tried once more.
         *
         * @param hasTerminal whether the caller can run the {@link SessionStatus.SignInState#program} that it may come to want
         */
        void begin(String methodId, boolean hasTerminal);

        /** Gives the exit status of that program. */
        void ran(int exitStatus);

        /** Gives the variables that the sign-in waits for. */
        void enter(Map<String, String> values);

        /** Tells whether a sign-in was under way. */
        boolean cancel();

        @Blocking
        void signOut();
    }

    PromptCommands prompts();

    ApprovalCommands approvals();

    SignInCommands signIn();

    /** Throws a {@link UsageException} if the session's owner cannot share it. */
    Share share();

    PlanOutline outline();

    /** The saved session's id, and until there is one an id that lasts as long as its host. */
    String id();

    SessionStatus status();

    /** Grows with every event and every change of the status. */
    long revision();

    /** What changes with no event. It never waits for the client. */
    SessionStatus.WorkProgress progress();

    /** How long the agent has sent nothing. */
    Duration silence();

    /** The end of the agent's stderr. */
    @ReadOnly
    String stderr();

    /** The conversation, which costs its size. */
    @ReadOnly
    SessionState state();

    /** The listener is told until the session is closed. */
    void follow(Listener listener);

    /** Opens the session, or resumes it after the loss of its agent. One that is open stays as it is. */
    void start();

    /**
     * Starts afresh when the user asks for it. A session that never opened is planned again under the present settings. An agent
     * that serves other sessions too keeps running.
     */
    void restart();

    /** Stops the turn, and holds the prompts that wait. */
    void stop();

    /** Stops one tool call, terminal or subagent. */
    @Blocking
    void stop(Entry entry);

    /**
     * Sets an option, ahead of any later prompt. If the agent is lost, the owner's call resumes the session for that.
     * The owner's model, mode and effort are kept for the agent's next session.
     */
    CompletableFuture<Void> setOption(String option, String value, Sender sender);

    /** The session in the history, with all of it on disk. */
    @Blocking
    SavedSession saved();

    /** The snapshots, for reading. If the session has none, the {@link UsageException} says why. */
    @Blocking
    Ledger snapshots();

    /** Undoes or redoes between turns. */
    @Blocking
    RestoreResult restore(RestoreRequest request);

    /** Takes back single lines, or puts them back, between turns. */
    @Blocking
    RestoreResult restoreLines(LineRequest request);

    /** Puts a line of Reins's own into the conversation, for every window and for the journal. */
    void addNotice(String text);

    @Blocking
    Inventory inventory();

    /** The agent's own sessions in this workspace that are neither saved nor live. */
    @Blocking
    List<SessionSummary> unsavedSessions();

    /** Deletes one of the agent's sessions there and then from the history. If it is this one, it is closed first. */
    @Blocking
    void deleteOnAgent(String agentSessionId, @Nullable String savedId);

    /** Takes the session out of its host at once. The future completes when it is saved, and an agent of its own has stopped. */
    CompletableFuture<Void> close();
}
