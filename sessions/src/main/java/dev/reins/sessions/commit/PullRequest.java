package dev.reins.sessions.commit;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.BranchPush;
import dev.reins.changes.CommitPlan;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import dev.reins.present.wording.Escapes;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A pull request for the commits in a workspace, as it would be opened now: a push, and then the user's {@code gh} or {@code glab}. Every
 * method may block.
 *
 * @param program null if neither is there, or fits the remote
 */
public record PullRequest(
        Workbench workbench, BranchPush push, @Nullable Path program, String title, String body) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);
    private static final Pattern LINK = Pattern.compile("https?://\\S+");
    private static final Pattern REQUEST_LINK =
            Pattern.compile("https?://\\S+/(pull|merge_requests|pull-requests|pulls|compare)\\b\\S*");
    private static final int MAX_LISTED = 20;
    private static final int MAX_BODY_CHARS = 20_000;

    /**
     * What came of it. The branch has been pushed.
     *
     * @param url the pull request's or, if none was {@code opened}, that of the page that opens one; null if it is not known
     * @param problem what {@code gh} or {@code glab} said when it failed
     */
    public record PullRequestResult(
            boolean opened, @Nullable String url, @Nullable String problem, String text) {}

    /** For a session's workspace, which has to be on this machine. */
    public static PullRequest plan(SessionChanges session, @Nullable String branch, @Nullable String base) {
        session.requireLocalWorkspace();
        return plan(session.workbench(), session.workspace(), branch, base);
    }

    /** Null for the branch or the base gives the usual one. */
    public static PullRequest plan(
            Workbench workbench, Path workspace, @Nullable String branch, @Nullable String base) {
        Map<String, String> env = workbench.environment().env();
        BranchPush push = BranchPush.plan(workspace, branch, base, env);
        RemoteAddress address = RemoteAddress.of(push.url());
        List<String> fitting = address == null
                ? List.of("gh", "glab")
                : address.isOn("gitlab")
                        ? List.of("glab")
                        : address.isOn("github")
                                ? List.of("gh")
                                : address.isOn("bitbucket") ? List.of() : List.of("gh", "glab");
        Path program = fitting.stream()
                .map(name -> Subprocess.findProgram(name, env.getOrDefault("PATH", "")))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        List<BranchPush.PushedCommit> commits = push.commits();
        String body = commits.size() == 1
                ? commits.getFirst().body()
                : commits.stream().map(each -> "- " + each.subject()).collect(Collectors.joining("\n"));
        return new PullRequest(workbench, push, program, commits.getFirst().subject(), body);
    }

    public PullRequest withText(String newTitle, String newBody) {
        return new PullRequest(workbench, push, program, newTitle, newBody);
    }

    /** Two have the same id if they push the same commit to the same place. */
    public String id() {
        return String.join(" ", push.head(), push.remote(), push.branch(), push.base());
    }

    /** What it will do, a line for each step and each commit. */
    public List<String> steps() {
        RemoteAddress address = RemoteAddress.of(push.url());
        String where = address == null ? push.url() : address.site() + "/" + address.project();
        List<BranchPush.PushedCommit> commits = push.commits();
        List<String> lines = new ArrayList<>();
        lines.add("Push " + Words.count(commits.size(), "commit") + " to the branch " + push.branch() + " of "
                + push.remote() + " (" + where + "), without force:");
        commits.stream()
                .limit(MAX_LISTED)
                .forEach(each -> lines.add("  " + each.id().substring(0, 7) + " " + each.subject()));
        if (commits.size() > MAX_LISTED) {
            lines.add("  and " + (commits.size() - MAX_LISTED) + " more");
        }
        lines.add(
                program == null
                        ? "Print where to open a pull request into " + push.base()
                                + ", since no gh or glab is installed for this remote."
                        : "Open a pull request into " + push.base() + " with " + program.getFileName() + ", titled \""
                                + title + "\".");
        return lines.stream()
                .map(line -> Escapes.strip(workbench.masker().text(line)))
                .toList();
    }

    /** Says that changes of a session are in no commit, and so not in the pull request; empty if all are. */
    public static List<String> caveats(SessionChanges session) {
        if (!session.ledger().hasTurns()) {
            return List.of();
        }
        List<String> left = session.ledger().planCommit(CommitPlan.MixedFiles.INCLUDE, List.of()).files().stream()
                .map(CommitPlan.CommittedFile::path)
                .toList();
        return left.isEmpty()
                ? List.of()
                : List.of("Not committed, and so not in it: the session's changes to "
                        + ChangeText.names(left, ChangeText.NAMED_IN_PASSING) + ".");
    }

    /**
     * Pushes, and opens it.
     *
     * @param hasTerminal whether git may ask for credentials on this process's terminal
     * @throws AcpException if the push is refused
     */
    public PullRequestResult open(boolean hasTerminal) {
        if (title.isBlank()) {
            throw new UsageException("A pull request needs a title.");
        }
        Subprocess.ProcessResult pushed = push.push(workbench.environment().env(), hasTerminal);
        String said = outputOf(pushed);
        if (pushed.status() != 0) {
            throw new AcpException("Nothing was pushed, and Reins never forces a push. Git said:\n" + said);
        }
        String done = "Pushed " + push.branch() + " to " + push.remote() + ". ";
        String problem = null;
        if (program != null) {
            Subprocess.ProcessResult created = create(program);
            String output = outputOf(created);
            boolean existed = created.status() != 0 && output.contains("already exists");
            if (created.status() == 0 || existed) {
                String url = lastLink(LINK, existed ? output : Escapes.strip(created.text()));
                return new PullRequestResult(
                        true,
                        url,
                        null,
                        done
                                + (existed ? "Its pull request was open already" : "Opened a pull request")
                                + (url == null ? "." : ": " + url));
            }
            problem = program.getFileName() + " opened no pull request: "
                    + (output.isEmpty() ? "it ended with status " + created.status() + "." : output);
        }
        RemoteAddress address = RemoteAddress.of(push.url());
        String offered = lastLink(REQUEST_LINK, said);
        String url = offered != null || address == null ? offered : address.newRequestPage(push.base(), push.branch());
        return new PullRequestResult(
                false,
                url,
                problem,
                done
                        + (url == null
                                ? "The remote is " + workbench.masker().text(push.url())
                                : "Open the pull request at " + url));
    }

    private Subprocess.ProcessResult create(Path forge) {
        Masker masker = workbench.masker();
        String heading = masker.text(title.strip());
        String text = Words.cut(masker.text(body), MAX_BODY_CHARS);
        RemoteAddress fork = push.remote().equals(push.baseRemote()) ? null : RemoteAddress.of(push.url());
        boolean gitLab = forge.endsWith("glab");
        List<String> argv = new ArrayList<>(List.of(forge.toString()));
        if (gitLab) {
            // It opens an editor for the description "-", and prompts for an empty one.
            String description = text.isBlank() || text.equals("-") ? heading : text;
            argv.addAll(List.of(
                    "mr",
                    "create",
                    "--source-branch",
                    push.branch(),
                    "--target-branch",
                    push.base(),
                    "--title",
                    heading,
                    "--description",
                    description,
                    "--yes"));
            argv.addAll(fork == null ? List.of() : List.of("--head", fork.project()));
        } else {
            String head = (fork == null ? "" : fork.owner() + ":") + push.branch();
            argv.addAll(List.of(
                    "pr", "create", "--head", head, "--base", push.base(), "--title", heading, "--body-file", "-"));
        }
        ProcessBuilder builder = Subprocess.builder(
                        argv, workbench.environment().env())
                .directory(push.top().toFile());
        try {
            return Subprocess.run(builder, gitLab ? "" : text, TIME_LIMIT);
        } catch (IOException e) {
            return new Subprocess.ProcessResult(forge.toString(), 1, new byte[0], PrivateFiles.cause(e) + ".");
        }
    }

    private String outputOf(Subprocess.ProcessResult result) {
        return Escapes.strip(workbench.masker().text(result.errors() + result.text()))
                .strip();
    }

    private static @Nullable String lastLink(Pattern kind, String text) {
        return kind.matcher(text)
                .results()
                .map(MatchResult::group)
                .reduce((_, later) -> later)
                .orElse(null);
    }
}
