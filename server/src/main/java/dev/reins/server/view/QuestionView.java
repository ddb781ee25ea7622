package dev.reins.server.view;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ModelJson;
import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolContent;
import dev.reins.present.wording.Address;
import dev.reins.present.wording.Asking;
import dev.reins.present.wording.FieldText;
import dev.reins.present.wording.ShortPaths;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.approval.RuleBook;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.approval.RuleWords;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.share.Guests;
import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A question as its card shows it: what would be done first, the agent's explanations last, and nothing invisible. */
public final class QuestionView {
    private static final int MAX_CHARS = 200_000;

    private QuestionView() {}

    /** Ids start afresh with each agent, and an answer must never reach another question than the one that was shown. */
    public static String idOf(Question question) {
        return question.id() + "/" + System.identityHashCode(question);
    }

    /** The rules that a request may be saved as. A secret in a command line has no place in the settings. */
    public static List<Rule> rules(Hosted hosted, Question question, Masker masker) {
        return hosted.link().client().suggestRules(question).stream()
                .filter(rule -> masker.text(rule.toString()).equals(rule.toString()))
                .toList();
    }

    private static Json ruleReach(RuleBook book) {
        return Json.object("project", book.reach(RuleScope.PROJECT), "everywhere", book.reach(RuleScope.EVERYWHERE));
    }

    static Json of(Question question, Hosted hosted, Workbench workbench, boolean owner) {
        Masker masker = workbench.surroundings().masker();
        Json card = switch (question) {
            case Question.Permission request ->
                masker.forApproval(permission(request, hosted.plan().cwd(), owner))
                        .with(
                                "rules",
                                (owner ? rules(hosted, request, masker) : List.<Rule>of())
                                        .stream()
                                                .map(rule -> Json.object(
                                                        "rule",
                                                        rule.toString(),
                                                        "text",
                                                        shown(rule.toString()),
                                                        "reach",
                                                        RuleWords.reach(rule)))
                                                .toList())
                        .with("ruleReach", ruleReach(RuleBook.of(workbench, hosted.plan())));
            case Question.Form form ->
                Json.object(
                        "kind",
                        "form",
                        "wish",
                        "for some details",
                        "notes",
                        notes(Set.of(), form.title(), form.description()),
                        "fields",
                        form.fields().stream()
                                .map(field -> field(field, masker))
                                .toList());
            case Question.Url url -> url(url, masker, owner);
        };
        return card.with("notes", masker.forApproval(card.get("notes"))).with("id", idOf(question));
    }

    private static Json permission(Question.Permission request, Path workspace, boolean owner) {
        Entry.ToolCall call = request.toolCall();
        List<ToolContent> content = call == null ? List.of() : call.content();
        Json input = call == null ? Json.ABSENT : call.input();
        String command = request.command();
        String description = input.get("description").string();
        List<Json> files = DiffView.of(content, workspace, DiffView.MAX_LINES, QuestionView::source);
        Set<String> said = new HashSet<>(request.paths());
        said.addAll(
                command == null
                        ? List.of()
                        : List.of(command, command + " (" + description + ")", "`" + command + "`"));
        List<@Nullable String> words = new ArrayList<>();
        Stream.of(request.title(), call == null || command != null ? "" : call.title())
                .filter(title -> !Asking.onlyNamesTheEdit(title, content, workspace))
                .forEach(words::add);
        words.add(description);
        words.add(request.description());
        content.forEach(piece ->
                words.add(piece instanceof ToolContent.Output(Content.Text(String text)) ? text : null));
        Json fields = Asking.news(description == null ? input : input.with("description", null), request, workspace);
        Json folder = request.json().at("subject", "cwd");
        return Json.object(
                "kind", "permission",
                "wish", Asking.wish(request),
                "command", command == null ? null : shown(command),
                "reason", request.reason() == null ? null : shown(request.reason()),
                "paths",
                        request.paths().stream()
                                .map(path -> Json.object(
                                        "path",
                                        shown(ShortPaths.in(path, workspace)),
                                        "outside",
                                        Asking.isOutside(path, workspace)))
                                .filter(path -> path.get("outside").isTrue()
                                        || files.stream()
                                                .noneMatch(
                                                        file -> file.get("path").equals(path.get("path"))))
                                .toList(),
                "files", files,
                "input",
                        Stream.of(Json.object("cwd", folder), files.isEmpty() || command != null ? fields : Json.ABSENT)
                                .flatMap(each -> Texts.fields(each, QuestionView::shown).stream())
                                .toList(),
                "notes", notes(said, words.toArray(String[]::new)),
                "options",
                        request.options().stream()
                                .filter(option -> owner || Guests.mayChoose(option))
                                .map(option -> Json.object(
                                        "id", option.id(),
                                        "name", shown(option.name()),
                                        "effect", Asking.effect(option),
                                        "once", option.kind().equals(Question.Option.ALLOW_ONCE)))
                                .toList());
    }

    /** A browser would round a large number, so the default of a typed field goes as text. */
    private static Json field(Field field, Masker masker) {
        Json whole = ModelJson.of(field);
        Json shown = FieldText.isTyped(field) ? whole.with("default_value", FieldText.initial(field)) : whole;
        return masker.json(shown).with("name", field.name());
    }

    /** An address works only with its secret, so one that has a secret is the owner's to open. */
    private static Json url(Question.Url request, Masker masker, boolean owner) {
        Address address = Address.of(request.url());
        String masked = masker.text(request.url());
        boolean opens = address.host() != null && (owner || masked.equals(request.url()));
        return Json.object(
                "kind", "url",
                "wish", "to open a page",
                "notes", notes(Set.of(), request.title()),
                "address", shown(masked),
                "href", opens ? request.url() : null,
                "host", address.host(),
                "warnings", address.warnings());
    }

    /** Agents repeat the command and its description in several places. */
    private static List<String> notes(Set<String> said, @Nullable String... texts) {
        return Arrays.stream(texts)
                .map(text -> requireNonNullElse(text, ""))
                .filter(text -> !text.isBlank() && !said.contains(text))
                .distinct()
                .map(QuestionView::shown)
                .toList();
    }

    private static String shown(String text) {
        return Texts.cut(Texts.revealed(text), MAX_CHARS);
    }

    /** Code may be indented deeply, and its lines wrap. */
    private static String source(String line) {
        return line.substring(0, line.length() - line.stripLeading().length()).replaceAll("[^ \t]", "␣")
                + Texts.revealed(line.stripLeading());
    }
}
