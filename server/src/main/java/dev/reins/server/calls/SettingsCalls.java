package dev.reins.server.calls;

import dev.reins.client.json.Json;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.approval.RuleWords;
import dev.reins.sessions.catalogue.Agency;
import dev.reins.sessions.catalogue.Offers;
import dev.reins.sessions.plan.Recipe;
import dev.reins.store.history.Pruning;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.StorageUse;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.FormFieldException;
import dev.reins.store.settings.Renaming;
import dev.reins.store.settings.SecretMigration;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.SettingsEditor;
import dev.reins.store.settings.StorageLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reading and changing the settings, the agents on offer and the storage. All are the owner's. */
final class SettingsCalls {
    private static final int MAX_NAMED = 8;

    private final Office office;
    private final Workbench workbench;
    private final SettingsEditor editor;
    private final Offers offers;

    SettingsCalls(Office office) {
        this.office = office;
        this.workbench = office.workbench();
        this.editor = new SettingsEditor(
                workbench.surroundings(), workbench.secrets(), this::isCatalogued, RuleWords::describe);
        this.offers = new Offers(
                () -> agency(workbench.settings()), workbench.surroundings().masker());
    }

    void addTo(Calls calls) {
        calls.forOwner("settings", _ -> view());
        calls.forOwner("settings.save", call -> correctable(() -> save(call)));
        calls.forOwner("settings.undo", Calls.doing(this::undo));
        calls.forOwner("settings.rule", call -> correctable(() -> Json.object("words", editor.describe(call.args()))));
        calls.forOwner("settings.credentials", _ -> editor.credentials());
        calls.forOwner(
                "settings.restore", Calls.doing(call -> editor.restore(call.text("secret"), call.text("value"))));
        calls.forOwner("settings.migrate", Calls.doing(_ -> migrate()));
        calls.forOwner("settings.offers", call -> offers.list(call.flag("refresh")));
        calls.forOwner("settings.add", Calls.doing(this::add));
        calls.forOwner("settings.install", Calls.doing(call -> offers.install(call.text("agent"))));
        calls.forOwner("settings.storage", _ -> storage());
        calls.forOwner("settings.prune", this::prune);
    }

    private Agency agency(Settings settings) {
        return new Agency(workbench.surroundings(), settings, workbench.secrets());
    }

    private boolean isCatalogued(String name) {
        return name.equals("demo")
                || agency(Settings.none()).agents().stream()
                        .anyMatch(agent -> agent.id().equalsIgnoreCase(name)
                                || agent.aliases().stream().anyMatch(name::equalsIgnoreCase));
    }

    private Json view() {
        return editor.view()
                .with(
                        "modes",
                        Recipe.APPROVAL_MODES.stream()
                                .map(mode -> Json.object("id", mode, "grants", RuleWords.grants(mode)))
                                .toList())
                .with("hubMode", office.usual().approve())
                .with("offline", workbench.surroundings().offline());
    }

    private Json correctable(Supplier<Json> action) {
        try {
            return action.get();
        } catch (FormFieldException e) {
            return Json.object(
                    "correction",
                    Json.object(
                            "field", e.field(),
                            "message", workbench.surroundings().masker().text(e.getMessage()),
                            "conflict", e.isConflict()));
        }
    }

    private Json save(Call call) {
        SettingsEditor.SavedEdit saved = editor.save(call.args());
        List<String> notes = new ArrayList<>(Stream.ofNullable(saved.note()).toList());
        if (!saved.renaming().equals(Renaming.NONE)) {
            notes.addAll(workbench.follow(saved.renaming()));
        }
        office.roster().settings().takeUp();
        return Json.object(
                "note", notes.isEmpty() ? null : String.join("\n", notes),
                "undo", saved.undo(),
                "renamedAgents", saved.renaming().agents());
    }

    private void undo(Call call) {
        editor.undo(call.text("undo"));
        office.roster().settings().takeUp();
    }

    private void migrate() {
        new SecretMigration(workbench.surroundings(), workbench.secrets(), List.of()).run();
        office.roster().settings().takeUp();
    }

    private void add(Call call) {
        // Another window or an editor may have added it just now.
        office.roster().settings().takeUp();
        offers.add(call.text("agent"));
        office.roster().settings().takeUp();
    }

    private Json storage() {
        StorageUse use = StorageUse.of(workbench.history());
        return Json.object(
                "sessions", use.sessions(),
                "pinned", use.pinned(),
                "bytes", use.bytes(),
                "journals", use.journals(),
                "folder", workbench.surroundings().folders().data().toString());
    }

    /** Only finds what would go, unless the call confirms the very limits that this was found under. */
    private Json prune(Call call) {
        office.roster().settings().takeUp();
        StorageLimits limits = workbench.settings().storage();
        String confirmed = call.optional("confirmed");
        if (confirmed != null && !confirmed.equals(limits.toString())) {
            throw new UsageException("The limits were changed meanwhile, so nothing was deleted.");
        }
        Pruning pruning = workbench.history().prune(limits, confirmed == null);
        if (confirmed != null) {
            workbench.history().trash().eraseAll();
            workbench.search().dropDeleted();
        }
        return Json.object(
                "limits", limits.toString(),
                "count", pruning.deleted().size(),
                "titles",
                        pruning.deleted().stream()
                                .limit(MAX_NAMED)
                                .map(SavedSession::title)
                                .toList(),
                "freed", pruning.freed(),
                "excess", pruning.excess());
    }
}
