package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.Worktree;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Capability;
import dev.reins.client.model.SessionSummary;
import dev.reins.server.view.SidebarView;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.plan.AgentSessions;
import dev.reins.sessions.plan.Errand;
import dev.reins.sessions.plan.HandOver;
import dev.reins.sessions.plan.Plan;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.Wish;
import dev.reins.sessions.worktrees.WorktreeWords;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Starting sessions: new ones, copies, saved ones and those that only their agent has. All are the owner's. */
record StartCalls(Office office) {
    private static final int MAX_IMPORTABLE = 1000;

    void addTo(Calls calls) {
        calls.forOwner("importable", this::importable);
        calls.forOwner("create", this::create);
        calls.forOwner("fork", this::fork);
        calls.forOwner("briefing", this::briefing);
        calls.forOwner("start", Calls.doing(this::start));
        calls.forOwner("close", Calls.doing(call -> office.close(call.session(), () -> {})));
    }

    private void start(Call call) {
        Hosted known = office.roster().find(call.session());
        if (known != null && known.isOwned() && known.phase() == Hosted.Phase.FAILED) {
            office.roster().settings().takeUp();
            office.roster().retry(known, office.plan(known.plan().wish()));
        } else {
            office.resumed(call).start();
        }
    }

    /** What the form for a new session asks for. */
    private Wish wish(Call call) {
        Path cwd = office.folder(call.text("cwd"));
        if (cwd == null) {
            throw new UsageException("There is no folder \"" + call.text("cwd") + "\" on the hub's machine.");
        }
        Wish usual = office.usual();
        Wish.Who who = who(call.optional("agent"));
        boolean asUsual = Objects.equals(who, usual.agent());
        String imported = call.optional("agentSession");
        return new Wish(
                who,
                imported == null ? new Wish.Which.Fresh() : new Wish.Which.OfAgent(imported),
                Wish.Copy.NO,
                asUsual ? usual.protocol() : null,
                requireNonNullElse(call.optional("template"), Wish.NO_TEMPLATE),
                cwd,
                usual.directories(),
                asUsual ? usual.options() : Map.of(),
                usual.approve(),
                usual.save());
    }

    /** The agent's own sessions in the folder that the history lacks, the latest first. */
    private Json importable(Call call) {
        Workbench workbench = office.workbench();
        try {
            List<SessionSummary> unsaved =
                    Errand.perform(workbench, new Planner(workbench).planErrand(wish(call)), null, (_, plan, link) -> {
                        if (!link.connect().supports(Capability.LIST)) {
                            throw new NotSupportedException(
                                    "This agent cannot list its sessions, so there is none to import.");
                        }
                        return AgentSessions.unsaved(
                                link, plan.cwd(), workbench.history().list());
                    });
            return Json.object(
                    "sessions",
                    unsaved.stream()
                            .sorted(Comparator.comparing((SessionSummary each) ->
                                            requireNonNullElse(each.updatedAt(), Instant.EPOCH))
                                    .reversed())
                            .limit(MAX_IMPORTABLE)
                            .map(SidebarView::importable)
                            .toList());
        } catch (AgentErrorException e) {
            throw e.needsSignIn()
                    ? new UsageException("The agent wants a sign-in first. Start a session with it to sign in.")
                    : e;
        }
    }

    private Json create(Call call) {
        Wish wish = wish(call);
        // A mistake must show before a worktree is made for it.
        Plan plan = office.plan(wish);
        if (!call.flag("worktree")) {
            return opened(plan);
        }
        Worktree tree =
                new Worktrees(office.workbench()).createBeside(plan.cwd()).tree();
        return opened(office.plan(wish.withCwd(tree.cwd())))
                .with("note", tree.leftWorkBehind() ? WorktreeWords.LEFT_BEHIND : null);
    }

    private Wish.@Nullable Who who(@Nullable String agent) {
        Wish.Who usual = office.usual().agent();
        return ChoiceCalls.HUBS_OWN.equals(agent) || ("demo".equals(agent) && usual instanceof Wish.Who.Demo)
                ? usual
                : agent == null ? null : new Wish.Who.Named(agent);
    }

    /** With an agent, the conversation is carried over to that one. */
    private Json fork(Call call) {
        office.requireIdle(call);
        return opened(copy(call));
    }

    private Json briefing(Call call) {
        HandOver offer = HandOver.of(copy(call), office.workbench().history());
        return Json.object("briefed", offer.briefed(), "text", offer.text());
    }

    private Plan copy(Call call) {
        String agent = call.optional("agent");
        return office.plan(office.usual()
                .forSaved(office.saved(call).id(), who(agent))
                .withCopy(agent != null || call.flag("context") ? Wish.Copy.CONTEXT_FORK : Wish.Copy.FORK));
    }

    private Json opened(Plan plan) {
        return Json.object("session", office.roster().open(plan).id());
    }
}
