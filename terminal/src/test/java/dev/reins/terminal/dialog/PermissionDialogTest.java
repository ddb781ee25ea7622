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
                question,
                "codex",
                Path.of("/workspace"),
                QuestionDialogs.SavableRules.NONE,
                told::add,
                DialogUser.wordsInto(told::add),
                told::add);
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

                  1. Yes, proceed  allows once
                  2. Yes, and don't ask again for commands that start with
                    `echo one`  allows always
                  3. No            rejects
                  4. No, and say what to do instead
                › 5. Cancel

                1-5 pick · ↑↓ move · Enter select · Esc cancel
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
                .contains("  1. Allow once\n  2. Allow once  allows always\n  3. Look only   effect unknown\n");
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
        assertThat(told).containsExactly("declined: y1a 1", Answer.cancel());
    }

    @Test
    void aNumberPicksItsChoiceAfterAPauseOrWithEnter() {
        Dialog dialog = dialog(command("ls"));
        type(dialog, "2");
        assertThat(told).isEmpty();
        dialog.typingPaused();
        Dialog other = dialog(command("ls"));
        type(other, "3");
        press(other, "enter");
        other.typingPaused();
        assertThat(told).containsExactly(new Answer.Choose("always"), new Answer.Choose("no"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"no, keep that file", "1 more thing", "keep 1", "2nd one", "11 or so"})
    void wordsDeclineWhateverDigitsTheyHave(String words) {
        Dialog dialog = dialog(command("ls"));
        type(dialog, words.substring(0, 2));
        for (char next : words.substring(2).toCharArray()) {
            dialog.typingPaused();
            type(dialog, String.valueOf(next));
        }
        assertThat(see(dialog)).contains("$ ls", "No, and say what to do instead:\n› " + words);
        press(dialog, "enter");
        assertThat(told).containsExactly("declined: " + words);
    }

    @Test
    void aNumberThatIsPastedTakenBackOrLeftOfWordsPicksNothing() {
        Dialog pasted = dialog(command("ls"));
        pasted.press(new Input.Paste("1"));
        Dialog left = dialog(command("ls"));
        type(left, "1x");
        press(left, "backspace");
        Dialog takenBack = dialog(command("ls"));
        type(takenBack, "1");
        press(takenBack, "backspace");
        for (Dialog dialog : List.of(pasted, left, takenBack)) {
            dialog.typingPaused();
            press(dialog, "enter");
        }
        assertThat(told).containsExactly(Answer.cancel());
    }

    @Test
    void wordsThatAreLeftAreKeptAndAYesIsNotSentAsANo() {
        Dialog dialog = dialog(command("ls"));
        type(dialog, "yes");
        press(dialog, "enter");
        assertThat(see(dialog)).contains("words would decline");
        assertThat(dialog.unsentWords()).isEqualTo("yes");
        press(dialog, "esc");
        assertThat(see(dialog)).contains("› 5. Cancel");
        press(dialog, "up", "enter", "enter");
        assertThat(told).containsExactly("kept: yes", "declined: ");
    }

    @Test
    void lineByLineWordsDeclineAtOnceOrAfterTheirChoice() {
        dialog(command("ls")).reply("use find");
        Dialog dialog = dialog(command("ls"));
        dialog.reply("!pwd");
        assertThat(text(dialog.ask())).contains("$ ls");
        dialog.reply("4");
        dialog.reply("1");
        assertThat(text(dialog.ask())).contains("Type what to do instead");
        dialog.reply("1 is enough");
        assertThat(told).containsExactly("declined: use find", "declined: 1 is enough");
    }

    @Test
    void aPlanIsShownOnceAsMarkdown() {
        String plan = "# Steps\n\n- Add **tests**\u202E\n";
        Json input = Json.object("plan", plan, "planFilePath", "/home/plans/a.md");
        ToolContent repeated = new ToolContent.Output(new Content.Text(plan.strip()));
        assertThat(see(dialog(permission("Ready to code?", ToolKind.SWITCH_MODE, null, input, List.of(), repeated))))
                .startsWith("codex asks you to approve its plan\n")
                .containsOnlyOnce("Steps")
                .contains("• Add tests<U+202E>")
                .doesNotContain("**", "plan:", "a.md", "Ready");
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
                .contains("↓ 27 more lines", "Yes, proceed", "› 5. Cancel")
                .doesNotContain("last");
        assertThat(see(dialog, 20, 5)).contains("↓ 32 more", "› 5. Cancel");
        for (int i = 0; i < 30; i++) {
            press(dialog, "pagedown");
        }
        assertThat(see(dialog, 100, 12)).contains("last", "↑ 27 more lines", "› 5. Cancel");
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
        assertThat(text(dialog.ask())).contains("$ ls", "1. Yes, proceed", "5. Cancel");
        List.of("yes", "0", "6", "/permisions all", "99999999999").forEach(dialog::reply);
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
