package dev.reins.server.view;

import dev.reins.agents.Download;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Choice;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.SlashCommand;
import dev.reins.client.model.Submission;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.server.view.PageJson.MaskedJson;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.store.live.ChangeCounts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The session that a window has asked to see. {@code asked} is the id that it gave, which a new session outgrows. */
public sealed interface WatchedSession {
    /** There is no such session, or it cannot be drawn because of the {@code failure}. */
    record MissingSession(String asked, String id, @Nullable String failure) implements WatchedSession {}

    /** A live or saved session. {@code cost} is empty if none was reported. {@code snapshots} grows with each turn, undo and redo. */
    record ShownSession(
            String asked,
            @Inline SidebarView.ListedSession listed,
            ShownPhase phase,
            long snapshots,
            String cost,
            @Inline ConversationPane conversation,
            List<QueueItem> queue,
            @Inline @Nullable LiveControls controls,
            @Nullable SessionProgress progress)
            implements WatchedSession {}

    enum ShownPhase {
        STARTING,
        OPEN,
        LOST,
        FAILED,
        SAVED,
        /** It is open in a Reins that this one cannot attach to, so only its journal is followed. */
        OUT_OF_REACH
    }

    record ConversationPane(
            RowCache.RowWindow window,
            int entries,
            @Nullable ContextUsage usage,
            @Nullable List<ConversationRow.PlanStep> plan,
            @Nullable String ending,
            @Nullable ProblemReport problem) {}

    /** What only a live session has. {@code shortfalls} are what it lacks of its template or the settings. */
    record LiveControls(
            List<QuestionCard> questions,
            List<OptionControl> options,
            MaskedJson<List<SlashCommand>> commands,
            @Nullable String approval,
            SandboxMode sandbox,
            boolean steerable,

            List<String> shortfalls,
            @Nullable SignInOffer signIn) {}

    /** An option of the agent. One without {@code choices} is a switch. */
    record OptionControl(
            String id,
            String name,
            @Nullable String category,
            String value,
            @Nullable List<Choice> choices,
            boolean locked) {}

    record QueueItem(long id, String text, int attached, boolean mayLackSecret, Submission.State state) {}

    record ProblemReport(String text, boolean needsSignIn, String stderr) {}

    record SignInOffer(
            String command,
            List<SignInMethod> methods,
            @Nullable RunningSignIn underWay) {}

    record SignInMethod(String id, String name) {}

    record RunningSignIn(String printed, AuthMethod.@Nullable Environment wanted) {}

    /** What changes with no event. */
    record SessionProgress(
            @Nullable Long seconds,
            @Nullable Long silence,
            @Nullable String snapshot,
            @Nullable Download download,
            @Nullable ChangeCounts changed) {}
}
