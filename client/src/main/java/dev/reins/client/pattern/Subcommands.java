package dev.reins.client.pattern;

import static java.util.Map.entry;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The subcommands of common programs, to tell {@code git push} from {@code git stash push}. Those that lead to another
 * subcommand or run one, such as {@code git subtree}, {@code docker image} and {@code npm run}, are left out on purpose:
 * after a word that is not listed, a rule's words count wherever they stand.
 */
final class Subcommands {
    private static final String PACKAGES = " install|i|add uninstall|remove|rm|un update|up|upgrade audit ci help info"
            + " init link list|ls outdated pack publish search test|t unpublish version view why";

    /** Names that mean the same are joined by a bar. */
    private static final Map<String, String> KNOWN = Map.ofEntries(
            entry(
                    "git",
                    "add am apply archive blame branch cat-file checkout cherry-pick clean clone commit config describe diff"
                            + " fetch filter-branch gc grep help init log ls-files ls-remote ls-tree merge mv notes prune pull"
                            + " push rebase reflog remote reset restore rev-list rev-parse revert rm shortlog show stash status"
                            + " switch tag update-ref worktree"),
            entry("npm", PACKAGES),
            entry("pnpm", PACKAGES),
            entry("yarn", PACKAGES),
            entry(
                    "cargo",
                    "add bench build|b check|c clean clippy doc fmt help install login new publish remove|rm run|r search"
                            + " test|t tree uninstall update yank"),
            entry(
                    "docker",
                    "build cp help images inspect kill login logs ps pull push restart rm rmi run search start stop tag"),
            entry(
                    "kubectl",
                    "annotate apply auth create delete describe diff drain edit explain get help label logs patch scale top"),
            entry("go", "build clean doc env fmt generate get help install list run test vet"),
            entry("pip", "download freeze help install list show uninstall"),
            entry("terraform", "apply destroy fmt import init output plan show taint validate"));

    /** Git's own options whose value is the next word. Its others stand alone. */
    private static final Set<String> GIT_VALUES = Set.of(
            "-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source", "--super-prefix");

    private Subcommands() {}

    /** Whether the program's first argument says what it does. */
    static boolean takesOne(String program) {
        return KNOWN.containsKey(program) || program.equals("gh");
    }

    /** Where a command has its subcommand, past the program's own options; -1 if there is no telling. */
    static int position(List<ShellWord> command) {
        String program = command.getFirst().programKey();
        for (int i = 1; i < command.size() && KNOWN.containsKey(program); i++) {
            String text = command.get(i).text();
            if (!text.startsWith("-") && !text.startsWith("+")) {
                return i;
            } else if (program.equals("git")) {
                i += GIT_VALUES.contains(text) ? 1 : 0;
            } else if (text.startsWith("-") && !text.contains("=")) {
                return -1;
            }
        }
        return -1;
    }

    /** The usual name of a listed subcommand; null for any other word. */
    static @Nullable String name(String program, String word) {
        for (String names : KNOWN.getOrDefault(program, "").strip().split(" ", -1)) {
            List<String> synonyms = List.of(names.split("\\|", -1));
            if (!word.isEmpty() && synonyms.contains(word.toLowerCase(Locale.ROOT))) {
                return synonyms.getFirst();
            }
        }
        return null;
    }
}
