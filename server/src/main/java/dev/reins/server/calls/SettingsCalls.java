package dev.reins.server.calls;

import dev.reins.client.json.Json;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.approval.RuleText;
import dev.reins.sessions.catalogue.AgentCatalogue;
import dev.reins.sessions.catalogue.AgentOffers;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.store.history.PruneResult;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.StorageUse;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.Renaming;
import dev.reins.store.settings.SecretMigration;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.StorageLimits;
import dev.reins.store.settings.editor.FormFieldException;
import dev.reins.store.settings.editor.SettingsEditor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls of the settings screen. What is {@link Json} here follows the forms of {@link SettingsEditor}. */
final class SettingsCalls {
    record SettingsScreen(
            @Inline Json forms,
            List<ModeGrants> modes,
            @Nullable String hubMode,
            boolean offline) {}

    record ModeGrants(String id, String grants) {}

    record FormArgs(@Inline Json form) {}

    /** Why an edit was not saved. */
    record FieldCorrection(String field, String message, boolean conflict) {}

    record SaveOutcome(
            @Nullable FieldCorrection correction,
            @Nullable String note,
            @Nullable String undo,
            Map<String, String> renamedAgents) {}

    record RulePreview(
            @Nullable FieldCorrection correction, @Nullable String words) {}

    record UndoArgs(String undo) {}

    record SecretArgs(String secret, String value) {}

    record AgentArgs(String agent) {}

    record StorageFacts(@Inline StorageUse use, Path folder) {}

    record PruneArgs(@Nullable String confirmed) {}

    record PruneOutcome(String limits, int count, int snapshots, List<String> titles, long freed, long excess) {}

    private static final int MAX_NAMED = 8;

    private final CallContext context;
    private final Workbench workbench;
    private final SettingsEditor editor;
    private final AgentOffers offers;

    SettingsCalls(CallContext context) {
        this.context = context;
        this.workbench = context.workbench();
        this.editor = new SettingsEditor(
                workbench.environment(), workbench.secrets(), this::isCatalogued, RuleText::describe);
        this.offers = new AgentOffers(() -> catalogue(workbench.settings()), workbench.masker());
    }

    void addTo(CallTable calls) {
        calls.owner.add("settings", SettingsScreen.class, _ -> view());
        calls.owner.add("settings.save", FormArgs.class, SaveOutcome.class, (_, args) -> save(args.form()));
        calls.owner.action("settings.undo", UndoArgs.class, (_, args) -> undo(args.undo()));
        calls.owner.add("settings.rule", FormArgs.class, RulePreview.class, (_, args) -> describe(args.form()));
        calls.owner.add("settings.credentials", Json.class, _ -> editor.credentials());
        calls.owner.action("settings.restore", SecretArgs.class, (_, it) -> editor.restore(it.secret(), it.value()));
        calls.owner.action("settings.migrate", _ -> migrate());
        calls.owner.add(
                "settings.offers", ChoiceCalls.RefreshArgs.class, Json.class, (_, it) -> offers.list(it.refresh()));
        calls.owner.action("settings.add", AgentArgs.class, (_, args) -> add(args.agent()));
        calls.owner.action("settings.install", AgentArgs.class, (_, args) -> offers.install(args.agent()));
        calls.owner.add("settings.storage", StorageFacts.class, _ -> storage());
        calls.owner.add("settings.prune", PruneArgs.class, PruneOutcome.class, (_, args) -> prune(args.confirmed()));
    }

    private AgentCatalogue catalogue(Settings settings) {
        return new AgentCatalogue(workbench.environment(), settings, workbench.secrets());
    }

    private boolean isCatalogued(String name) {
        return name.equals("demo")
                || catalogue(Settings.none()).agents().stream()
                        .anyMatch(agent -> agent.id().equalsIgnoreCase(name)
                                || agent.aliases().stream().anyMatch(name::equalsIgnoreCase));
    }

    private SettingsScreen view() {
        List<ModeGrants> modes = AgentProcessSpec.APPROVAL_MODES.stream()
                .map(mode -> new ModeGrants(mode, RuleText.grants(mode)))
                .toList();
        boolean offline = workbench.environment().offline();
        return new SettingsScreen(editor.view(), modes, context.defaults().approve(), offline);
    }

    private FieldCorrection masked(FormFieldException e) {
        return new FieldCorrection(e.field(), workbench.masker().text(e.getMessage()), e.isConflict());
    }

    private RulePreview describe(Json rule) {
        try {
            return new RulePreview(null, editor.describe(rule));
        } catch (FormFieldException e) {
            return new RulePreview(masked(e), null);
        }
    }

    private SaveOutcome save(Json edit) {
        SettingsEditor.SavedEdit saved;
        try {
            saved = editor.save(edit);
        } catch (FormFieldException e) {
            return new SaveOutcome(masked(e), null, null, Map.of());
        }
        List<String> notes = new ArrayList<>(Stream.ofNullable(saved.note()).toList());
        if (!saved.renaming().equals(Renaming.NONE)) {
            notes.addAll(workbench.follow(saved.renaming()));
        }
        context.host().settings().reload();
        String note = notes.isEmpty() ? null : String.join("\n", notes);
        return new SaveOutcome(null, note, saved.undo(), saved.renaming().agents());
    }

    private void undo(String key) {
        editor.undo(key);
        context.host().settings().reload();
    }

    private void migrate() {
        new SecretMigration(workbench.environment(), workbench.secrets(), List.of()).run();
        context.host().settings().reload();
    }

    private void add(String agent) {
        // Another window or an editor may have added it just now.
        context.host().settings().reload();
        offers.add(agent);
        context.host().settings().reload();
    }

    private StorageFacts storage() {
        return new StorageFacts(
                StorageUse.of(workbench.history()), workbench.folders().data());
    }

    /** Only finds what would go, unless the call confirms the very limits that this was found under. */
    private PruneOutcome prune(@Nullable String confirmed) {
        context.host().settings().reload();
        StorageLimits limits = workbench.settings().storage();
        if (confirmed != null && !confirmed.equals(limits.toString())) {
            throw new UsageException("The limits were changed meanwhile, so nothing was deleted.");
        }
        PruneResult pruning = workbench.history().prune(limits, confirmed == null);
        if (confirmed != null) {
            workbench.history().trash().eraseAll();
            workbench.search().dropDeleted();
        }
        List<SavedSession> deleted = pruning.deleted();
        List<String> titles =
                deleted.stream().limit(MAX_NAMED).map(SavedSession::title).toList();
        return new PruneOutcome(
                limits.toString(),
                deleted.size(),
                pruning.withoutSnapshots().size(),
                titles,
                pruning.freed(),
                pruning.excess());
    }
}
