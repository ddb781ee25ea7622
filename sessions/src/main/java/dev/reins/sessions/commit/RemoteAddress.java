package dev.reins.sessions.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URL;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a git remote is on the web, without any user or password.
 *
 * @param site the scheme, the host and any port
 * @param project such as {@code owner/repository}
 */
record RemoteAddress(String site, String project) {
    private static final Pattern URL = Pattern.compile("(\\w+)://(?:.*@)?([^/:@]+)(:\\d+)?/+(.+?)(?:\\.git)?/*");
    private static final Pattern SCP = Pattern.compile("(?:[^/]+@)?([^/:@]+):/*(.+?)(?:\\.git)?/*");

    /** Null for a folder. */
    static @Nullable RemoteAddress of(String url) {
        Matcher full = URL.matcher(url);
        if (full.matches()) {
            boolean web = full.group(1).startsWith("http");
            return new RemoteAddress(
                    web
                            ? full.group(1) + "://" + full.group(2) + requireNonNullElse(full.group(3), "")
                            : "https://" + full.group(2),
                    full.group(4));
        }
        Matcher scp = SCP.matcher(url);
        return !url.contains("://") && scp.matches()
                ? new RemoteAddress("https://" + scp.group(1), scp.group(2))
                : null;
    }

    boolean isOn(String product) {
        return site.toLowerCase(Locale.ROOT).contains(product);
    }

    String owner() {
        return project.split("/", 2)[0];
    }

    /** The page that opens a pull request. Other sites than GitLab and Bitbucket are taken to have GitHub's, as Gitea and Forgejo do. */
    String newRequestPage(String base, String branch) {
        String page = isOn("gitlab")
                ? "/-/merge_requests/new?merge_request%5Bsource_branch%5D=" + encoded(branch)
                        + "&merge_request%5Btarget_branch%5D=" + encoded(base)
                : isOn("bitbucket")
                        ? "/pull-requests/new?source=" + encoded(branch) + "&dest=" + encoded(base)
                        : "/compare/" + encoded(base) + "..." + encoded(branch) + "?expand=1";
        return site + "/" + project + page;
    }

    private static String encoded(String branch) {
        return URLEncoder.encode(branch, UTF_8).replace("%2F", "/");
    }
}
