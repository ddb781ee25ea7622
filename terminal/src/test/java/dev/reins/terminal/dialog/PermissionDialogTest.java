package dev.reins.terminal.dialog;

import static dev.reins.terminal.dialog.DialogUser.command;
import static dev.reins.terminal.dialog.DialogUser.permission;
import static dev.reins.terminal.dialog.DialogUser.press;
import static dev.reins.terminal.dialog.DialogUser.see;
import static dev.reins.terminal.dialog.DialogUser.text;
import static dev.reins.terminal.dialog.DialogUser.type;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Content;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.terminal.keys.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PermissionDialogTest {
    private final List<Object> told = new ArrayList<>();

    private Dialog dialog(Question question) {
        return QuestionDialogs.of(
                question, "codex", Path.of("/workspace"), QuestionDialogs.SavableRules.NONE, told::add, told::add);
    }

    @Test
    void aCommandIsShownOnceWithEveryOptionInFull() {
        String command = "echo one; sleep 1";
        Json input = Json.object("command", command, "cwd", "/workspace", "description", "Count", "sandbox", false);
        ToolContent repeated = new ToolContent.Output(new Content.Text("Count"));
        assertThat(see(dialog(permission(command, ToolKind.EXECUTE, command, input, List.of(), repeated)), 60, 24))
                .isEqualTo("""
                codex asks to run a command
                $ echo one; sleep 1
                sandbox: false
                Count

                  Yes, proceed  allows once
                  Yes, and don't ask again for commands that start with
                    `echo one`  allows always
                  No            rejects
                › Cancel

                ↑↓ move · Enter select · Esc cancel
                """);
    }

    @Test
    void anOptionSaysWhatItDoesUnlessItsNameIsJustThat() {
        List<Question.Option> options = List.of(
                new Question.Option("a", "Allow once", "allow_once"),
                new Question.Option("b", "Allow once", "allow_always"),
                new Question.Option("c", "Look only", "look_only"));
        Question request = new Question.Permission(
                "q1", "s1", "ls", null, ToolKind.EXECUTE, null, List.of(), "ls", options, Json.ABSENT, null);
        assertThat(see(dialog(request)))
                .contains("  Allow once\n  Allow once  allows always\n  Look only   effect unknown\n");
    }

    @Test
    void aTitleThatOnlyRepeatsIsLeftOut() {
        Json input = Json.object("command", "make", "description", "Build");
        assertThat(see(dialog(permission("make (Build)", ToolKind.EXECUTE, "make", input, List.of()))))
                .contains("command\n$ make\nBuild\n\n");
        assertThat(see(dialog(permission("/workspace/a", ToolKind.READ, null, Json.ABSENT, List.of("/workspace/a")))))
                .contains("read\nPath: a\n\n");
    }

    @Test
    void typingAndPastingNeverGrant() {
        Dialog dialog = dialog(command("ls"));
        type(dialog, "y1a ");
        dialog.press(new Input.Paste("1\n"));
        press(dialog, "tab", "pageup", "home");
        assertThat(told).isEmpty();
        press(dialog, "enter");
        press(dialog(command("ls")), "down", "esc");
        assertThat(told).containsExactly(Answer.cancel(), Answer.cancel());
    }

    @Test
    void theChosenOptionIsToldOnce() {
        press(dialog(command("ls")), "down", "enter", "enter", "esc");
        assertThat(told).containsExactly(new Answer.Choose("once"));
    }

    @Test
    void unseenCharactersAreSpelledOutEverywhere() {
        String sly = "a\u202Eb\u200Dc\u00ADd\033e\rf\u009B" + Character.toString(0xE0041);
        String shown = "a<U+202E>b<U+200D>c<U+00AD>d␛e␍f<U+009B><U+E0041>";
        ToolContent diff =
                new ToolContent.Diff(List.of(new ToolContent.Change("add", "/workspace/x", null, null, sly)), null);
        Question.Permission base = permission(
                "t" + sly, ToolKind.EXECUTE, "c" + sly, Json.object("k" + sly, "v" + sly), List.of("p" + sly), diff);
        Dialog dialog = dialog(new Question.Permission(
                "q",
                null,
                base.title(),
                "d" + sly,
                base.kind(),
                base.toolCall(),
                base.paths(),
                base.command(),
                List.of(new Question.Option("o", "o" + sly, "allow_once")),
                base.json(),
                null));
        String[] all = Stream.of("t", "c", "k", "v", "p", "d", "o", "+ ")
                .map(lead -> lead + shown)
                .toArray(String[]::new);
        assertThat(see(dialog, 200, 40)).contains(all);
        assertThat(text(dialog.ask())).contains(all);
    }

    @Test
    void paddingCannotPushAnythingOutOfSight() {
        Dialog dialog = dialog(command("ls" + " ".repeat(5000) + "; one" + "\n".repeat(500) + "two"));
        assertThat(see(dialog)).contains("$ ls <5000 spaces> ; one\n  <499 blank lines>\n  two");
    }

    @Test
    void aLongBodySaysHowMuchIsHiddenAndScrollsAboveTheChoices() {
        Dialog dialog = dialog(command("true\n".repeat(30) + "last"));
        assertThat(see(dialog, 100, 12))
                .contains("↓ 26 more lines", "Yes, proceed", "› Cancel")
                .doesNotContain("last");
        assertThat(see(dialog, 20, 5)).contains("↓ 32 more", "› Cancel");
        for (int i = 0; i < 30; i++) {
            press(dialog, "pagedown");
        }
        assertThat(see(dialog, 100, 12)).contains("last", "↑ 26 more lines", "› Cancel");
    }

    @Test
    void anEditShowsItsDiffAndAnyPathOutsideTheWorkspace() {
        ToolContent diff = new ToolContent.Diff(
                List.of(new ToolContent.Change("modify", "/workspace/a", null, "old\n", "new\n")), null);
        Dialog dialog = dialog(permission(
                "Edit files", ToolKind.EDIT, null, Json.ABSENT, List.of("/workspace/a", "/workspace/../b"), diff));
        assertThat(see(dialog)).contains("a +1 −1", "- old", "+ new", "Path: /workspace/../b (outside the workspace)");
    }

    @Test
    void anyOtherToolShowsItsInputAndPaths() {
        Json input = Json.object("query", "cats", "path", "/workspace/src");
        assertThat(see(dialog(permission("Grep", ToolKind.SEARCH, null, input, List.of("/workspace/src")))))
                .contains("Grep\nPath: src\nquery: cats\n\n");
    }

    @Test
    void lineByLineOnlyANumberGrants() {
        Dialog dialog = dialog(command("ls"));
        assertThat(text(dialog.ask())).contains("$ ls", "1. Yes, proceed", "4. Cancel");
        List.of("yes", "0", "5", "99999999999").forEach(dialog::reply);
        assertThat(text(dialog.ask())).contains("not one of the numbers");
        dialog.reply("2");
        dialog(command("ls")).reply("");
        assertThat(told).containsExactly(new Answer.Choose("always"), Answer.cancel());
    }

    @Test
    void anAddressOpensOnlyOnSubmit() {
        String url = "https://bank.example@b\u0430nk.test:8443/in?x=1";
        Supplier<Dialog> fresh = () -> dialog(new Question.Url("q", null, "Sign in", url, "f"));
        assertThat(see(fresh.get())).contains("codex asks", "Host:    xn--bnk-6cd.test\n", url, "before the @");
        press(fresh.get(), "enter");
        press(fresh.get(), "ctrl+d");
        press(fresh.get(), "down", "enter");
        assertThat(told).containsExactly(Answer.cancel(), Answer.decline(), url, Answer.accept());
    }

    @ParameterizedTest
    @ValueSource(strings = {"file:///tmp/x", "javascript:go()", "https:///x", "https://a.test\\@b.test", "-x", ""})
    void onlyAWebAddressCanBeOpened(String url) {
        Dialog dialog = dialog(new Question.Url("q", null, "Sign in", url, "f"));
        assertThat(see(dialog)).contains("only well-formed http and https").doesNotContain("Submit");
        dialog.reply("1");
        assertThat(told).containsExactly(Answer.decline());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Edit files", "Edit /workspace/a.txt", "a.txt"})
    void aTitleThatOnlyNamesTheEditLeavesItToTheDiff(String title) {
        var diff = new ToolContent.Diff(
                List.of(new ToolContent.Change("modify", "/workspace/a.txt", null, "old", "new")), null);
        assertThat(see(dialog(permission(title, ToolKind.EDIT, null, Json.ABSENT, List.of(), diff))))
                .startsWith("codex asks to edit\na.txt +1 −1\n");
    }
}
