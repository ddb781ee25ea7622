package dev.reins.sandbox;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The variables that lead programs in a sandbox to its proxy, its package caches and its settings for git. */
final class ToolVariables {
    /** Each names a folder of its own among the package caches. */
    private static final Map<String, String> CACHES = Map.of(
            "XDG_CACHE_HOME",
            "cache",
            "npm_config_cache",
            "npm",
            "PIP_CACHE_DIR",
            "pip",
            "UV_CACHE_DIR",
            "uv",
            "YARN_CACHE_FOLDER",
            "yarn",
            "GRADLE_USER_HOME",
            "gradle",
            "GOMODCACHE",
            "go",
            "GOCACHE",
            "go-build",
            "CARGO_HOME",
            "cargo");

    private ToolVariables() {}

    /** {@code inherited} has the options for Maven and Gradle that the user has set, which stay. */
    static Map<String, String> of(
            int proxyPort, Path temporary, Path caches, Path gitSettings, Map<String, String> inherited) {
        Map<String, String> variables = new HashMap<>();
        String proxy = "http://127.0.0.1:" + proxyPort;
        for (String name : List.of("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")) {
            variables.put(name, name.equals("NO_PROXY") ? "" : proxy);
            variables.put(name.toLowerCase(Locale.ROOT), variables.get(name));
        }
        variables.putAll(Map.of(
                "npm_config_proxy",
                proxy,
                "npm_config_https_proxy",
                proxy,
                "npm_config_noproxy",
                "",
                "NODE_USE_ENV_PROXY",
                "1"));
        CACHES.forEach(
                (name, folder) -> variables.put(name, caches.resolve(folder).toString()));
        variables.putAll(Map.of(
                "TMPDIR", temporary.toString(), "GIT_CONFIG_GLOBAL", gitSettings.toString(), "REINS_SANDBOX", "1"));

        // Java's tools take no notice of the usual variables.
        String java =
                "-Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort=%s -Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=%s -Dhttp.nonProxyHosts="
                        .replace("%s", "" + proxyPort);
        // Maven's script splits its options at spaces. Without this one, the repository is in the private home folder.
        String repository = caches.toString().matches("\\S+") ? " -Dmaven.repo.local=" + caches.resolve("maven") : "";
        variables.put(
                "MAVEN_OPTS",
                (inherited.getOrDefault("MAVEN_OPTS", "") + " " + java
                                + " -Daether.connector.http.useSystemProperties=true" + repository)
                        .strip());
        variables.put("GRADLE_OPTS", (inherited.getOrDefault("GRADLE_OPTS", "") + " " + java).strip());
        return Map.copyOf(variables);
    }
}
