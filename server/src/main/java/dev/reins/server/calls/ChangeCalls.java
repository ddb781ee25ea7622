package dev.reins.server.calls;

import dev.reins.automation.report.ChangeWords;
import dev.reins.automation.report.ModelJson;
import dev.reins.changes.Changes;
import dev.reins.changes.Ledger;
import dev.reins.changes.Restored;
import dev.reins.changes.Worktree;
import dev.reins.client.json.Json;
import dev.reins.present.wording.Unseen;
import dev.reins.server.view.DiffView;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.sessions.undo.Excerpt;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.Rewinding;
import dev.reins.sessions.worktrees.WorktreeWords;
import dev.reins.sessions.worktrees.Worktrees;
import java.util.List;

/** What the turns did to the files, taking that back, and a worktree's way home. */
record ChangeCalls(Office office) {
    private static final int MAX_FILES = 1000;

    void addTo(Calls calls) {
        calls.forSession("changes", this::changes);
        calls.forSession("changes.file", this::file);
        calls.forSession("rewind", this::rewind);
        calls.forOwner("worktree.merge", this::merge);
        calls.forOwner("worktree.loss", this::loss);
        calls.forOwner("worktree.drop", Calls.doing(this::drop));
    }

    private Ledger ledger(Call call) {
        OpenSession open = office.opened(call);
        Checkpoints live = open == null ? null : open.checkpoints();
        return live != null ? live.ledger() : new Ledgers(office.workbench()).read(office.saved(call));
    }

    /** Turn 0 is the whole session, and with none given it is the latest that changed a file. */
    private Json changes(Call call) {
        Ledger ledger = ledger(call);
        List<Integer> turns = ledger.turns().stream()
                .filter(turn -> turn.changed() > 0)
                .map(turn -> turn.number())
                .toList();
        if (ledger.turns().isEmpty()) {
            return Json.object(
                    "turns",
                    turns,
                    "files",
                    List.of(),
                    "caveats",
                    List.of(),
                    "off",
                    new Ledgers(office.workbench()).whyOff(office.workspace(call)));
        }
        int turn = call.args().get("turn").isNumber() ? call.number("turn") : turns.isEmpty() ? 0 : turns.getLast();
        Changes changes = of(ledger, turn);
        return Json.object(
                "turns", turns,
                "turn", turn,
                "size", ChangeWords.size(changes),
                "more", Math.max(0, changes.files().size() - MAX_FILES),
                "files",
                        changes.files().stream()
                                .limit(MAX_FILES)
                                .map(file -> Json.object(
                                        "path", file.path(),
                                        "kind", ModelJson.of(file.kind()),
                                        "words", ChangeWords.describe(file),
                                        "added", file.linesAdded(),
                                        "removed", file.linesRemoved(),
                                        "reverted", file.reverted()))
                                .toList(),
                "caveats", ChangeWords.caveats(changes));
    }

    private static Changes of(Ledger ledger, int turn) {
        return turn == 0 ? ledger.changes() : ledger.changes(turn);
    }

    private Json file(Call call) {
        String path = call.text("path");
        Changes changes = of(ledger(call), call.number("turn"));
        String diff = Excerpt.of(changes.only(changes.files().stream()
                .filter(file -> file.path().equals(path))
                .toList()));
        return Json.object(
                "files",
                DiffView.read(
                        office.workbench().surroundings().masker().text(diff),
                        path,
                        DiffView.MAX_LINES,
                        Unseen::characters));
    }

    private Json rewind(Call call) {
        String path = call.optional("path");
        Rewinding wish = new Rewinding(
                call.flag("redo") ? Rewinding.Direction.REDO : Rewinding.Direction.UNDO,
                call.args().get("turn").isNumber() ? call.number("turn") : null,
                path == null ? List.of() : List.of(path),
                call.flag("force"));
        OpenSession open = office.opened(call);
        Restored restored = open != null
                ? open.requireCheckpoints().rewind(wish)
                : new Ledgers(office.workbench()).write(office.saved(call), wish::on);
        return Json.object("conflicts", restored.status() == Restored.Status.CONFLICTS, "text", wish.outcome(restored));
    }

    private Worktrees.Known worktree(Call call) {
        office.requireIdle(call);
        return new Worktrees(office.workbench()).of(office.saved(call));
    }

    private Json merge(Call call) {
        Worktree tree = worktree(call).tree();
        Worktree.BroughtBack brought = tree.bringBack();
        return Json.object("conflicts", !brought.conflicts().isEmpty(), "text", WorktreeWords.outcome(tree, brought));
    }

    private Json loss(Call call) {
        Worktree.Unmerged work = worktree(call).tree().unmerged();
        return Json.object("text", work.isEmpty() ? null : WorktreeWords.loss(work));
    }

    private void drop(Call call) {
        Worktrees.Known known = worktree(call);
        office.close(call.session(), () -> new Worktrees(office.workbench()).drop(known, call.flag("force")));
        office.shelf().reread(call.session());
    }
}
