package dev.reins.server.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolContent;
import dev.reins.present.wording.FieldText;
import dev.reins.present.wording.PermissionText;
import dev.reins.present.wording.ShortPaths;
import dev.reins.present.wording.UrlCheck;
import dev.reins.server.view.PageJson.MaskedJson;
import dev.reins.server.view.QuestionCard.AnswerButton;
import dev.reins.server.view.QuestionCard.FormCard;
import dev.reins.server.view.QuestionCard.FormField;
import dev.reins.server.view.QuestionCard.PermissionCard;
import dev.reins.server.view.QuestionCard.RequestedAction;
import dev.reins.server.view.QuestionCard.RequestedPath;
import dev.reins.server.view.QuestionCard.RuleOffer;
import dev.reins.server.view.QuestionCard.RuleReach;
import dev.reins.server.view.QuestionCard.UrlCard;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.approval.RuleText;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.share.GuestRights;
import dev.reins.sessions.undo.IgnoredContent;
import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a question's card: what would be done first, the agent's explanations last, and nothing invisible. */
public final class QuestionView {
    private static final int MAX_CHARS = 200_000;

    private QuestionView() {}

    /**
     * Ids start afresh with each agent, and an answer must never reach another question than the one that was shown.
     */
    public static String idOf(Question question) {
        return question.id() + "/" + System.identityHashCode(question);
    }

    static QuestionCard of(Question question, SessionController live, Workbench workbench, boolean owner) {
        Masker masker = workbench.masker();
        return switch (question) {
            case Question.Permission request -> {
                var approvals = live.approvals();
                List<Rule> rules = owner ? approvals.suggestRules(request) : List.of();
                Entry.ToolCall call = owner || request.toolCall() == null
                        ? request.toolCall()
                        : new IgnoredContent(live.status().cwd(), workbench).withhold(request.toolCall());
                RequestedAction action = action(request, call, live.status().cwd(), owner, masker);
                List<RuleOffer> offers = rules.stream()
                        .map(it -> new RuleOffer(it.toString(), shown(it.toString()), RuleText.reach(it)))
                        .toList();
                RuleReach reach = new RuleReach(
                        approvals.ruleReach(RuleScope.PROJECT), approvals.ruleReach(RuleScope.EVERYWHERE));
                yield new PermissionCard(idOf(request), MaskedJson.of(action, masker::forApproval), offers, reach);
            }
            case Question.Form form -> {
                List<String> notes = notes(masker, Set.of(), form.title(), form.description());
                List<FormField> fields =
                        form.fields().stream().map(it -> field(it, masker)).toList();
                yield new FormCard(idOf(form), "for some details", notes, fields);
            }
            case Question.Url url -> url(url, masker, owner);
        };
    }

    private static RequestedAction action(
            Question.Permission request, Entry.@Nullable ToolCall call, Path workspace, boolean owner, Masker masker) {
        List<ToolContent> content = call == null ? List.of() : call.content();
        Json input = call == null ? Json.ABSENT : call.input();
        String command = request.command();
        String description = input.get("description").string();
        List<DiffView.DiffFile> files = DiffView.of(content, workspace, DiffView.MAX_LINES, QuestionView::source);
        Set<String> said = new HashSet<>(request.paths());
        String plan = PermissionText.plan(request);
        if (plan != null) {
            said.addAll(List.of(
                    plan.strip(),
                    request.title().strip(),
                    requireNonNull(call).title().strip()));
            input = input.with("plan", null).with("planFilePath", null);
        }
        if (command != null) {
            said.addAll(List.of(command, command + " (" + description + ")", "`" + command + "`"));
        }
        List<@Nullable String> words = new ArrayList<>();
        Stream.of(request.title(), call == null || command != null ? "" : call.title())
                .filter(title -> !PermissionText.onlyNamesTheEdit(title, content, workspace))
                .forEach(words::add);
        words.add(description);
        words.add(request.description());
        content.forEach(piece ->
                words.add(piece instanceof ToolContent.Output(Content.Text(String text)) ? text : null));
        Json fields = PermissionText.extraInput(
                description == null ? input : input.with("description", null), request, workspace);
        Json folder = request.json().at("subject", "cwd");
        List<RequestedPath> paths = request.paths().stream()
                .map(path -> new RequestedPath(
                        shown(ShortPaths.in(path, workspace)), PermissionText.isOutside(path, workspace)))
                .filter(path -> path.outside()
                        || files.stream().noneMatch(file -> file.path().equals(path.path())))
                .toList();
        var details = Stream.of(Json.object("cwd", folder), files.isEmpty() || command != null ? fields : Json.ABSENT)
                .flatMap(each -> PageText.fields(each, QuestionView::shown).stream())
                .toList();
        List<AnswerButton> buttons = request.options().stream()
                .filter(option -> owner || GuestRights.mayChoose(option))
                .map(option -> button(request, option))
                .toList();
        String line = command == null ? null : shown(command);
        String reason = request.reason() == null ? null : shown(request.reason());
        List<String> notes = notes(masker, said, words.toArray(String[]::new));
        List<Json> blocks = plan == null
                ? List.of()
                : IncrementalMarkdown.of(source(masker.forApproval(plan))).items();
        return new RequestedAction(
                PermissionText.action(request), line, reason, paths, files, details, notes, blocks, buttons);
    }

    private static AnswerButton button(Question.Permission request, Question.Option option) {
        boolean allowsOnce = option.kind().equals(Question.Option.ALLOW_ONCE);
        return new AnswerButton(option.id(), shown(option.name()), PermissionText.effect(request, option), allowsOnce);
    }

    /** A browser would round a large number, so the default of a typed field goes as text. */
    private static FormField field(Field it, Masker masker) {
        Json initial = FieldText.isTyped(it) ? Json.of(FieldText.initial(it)) : it.defaultValue();
        Field shown =
                new Field(it.name(), it.title(), it.description(), it.required(), it.secret(), initial, it.type());
        return new FormField(MaskedJson.of(shown, masker::json), it.name());
    }

    /** An address works only with its secret, so one that has a secret is the owner's to open. */
    private static UrlCard url(Question.Url request, Masker masker, boolean owner) {
        UrlCheck address = UrlCheck.of(request.url());
        String masked = masker.text(request.url());
        boolean opens = address.host() != null && (owner || masked.equals(request.url()));
        List<String> notes = notes(masker, Set.of(), request.title());
        String href = opens ? request.url() : null;
        return new UrlCard(
                idOf(request), "to open a page", notes, shown(masked), href, address.host(), address.warnings());
    }

    /** Agents repeat the command and its description in several places. */
    private static List<String> notes(Masker masker, Set<String> said, @Nullable String... texts) {
        return Arrays.stream(texts)
                .map(text -> requireNonNullElse(text, ""))
                .filter(text -> !text.isBlank() && !said.contains(text))
                .distinct()
                .map(text -> masker.forApproval(shown(text)))
                .toList();
    }

    private static String shown(String text) {
        return PageText.cut(PageText.revealed(text), MAX_CHARS);
    }

    /** Code may be indented deeply, and its lines wrap. */
    private static String source(String line) {
        return line.substring(0, line.length() - line.stripLeading().length()).replaceAll("[^ \t]", "␣")
                + PageText.revealed(line.stripLeading());
    }
}
