package dev.reins.agents.registry;

import dev.reins.agents.web.HttpFetcher;
import dev.reins.client.json.Json;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** The place, npm or GitHub, where a built-in agent that has no fixed version publishes its latest. */
public sealed interface ReleaseFeed {
    /** Who is asked, for messages. */
    String publisher();

    CachedLookup lookup(JsonCache jsonCache, HttpFetcher http);

    /**
     * The distribution that the lookup's content describes.
     *
     * @throws IllegalArgumentException if it has none for this kind of computer
     */
    Distribution read(Json content, String platform);

    /** The {@code latest} tag of a package. */
    record NpmFeed(String name) implements ReleaseFeed {
        @Override
        public String publisher() {
            return "npm";
        }

        @Override
        public CachedLookup lookup(JsonCache jsonCache, HttpFetcher http) {
            var source = new NpmVersionSource(name, http.machine(), jsonCache.folder());
            return new CachedLookup(jsonCache, "npm-" + JsonCache.shortHash(name), name, source);
        }

        @Override
        public Distribution read(Json content, String platform) {
            String version = content.string("");
            return new Distribution.Packaged(
                    PackageRunner.NPX, name, name + "@" + version, version, List.of(), Map.of());
        }
    }

    /** A repository's latest release, whose asset {@code <stem>-<tag>-<target>.zip} holds a folder of that name. */
    record GitHubFeed(String repository, String stem, String program) implements ReleaseFeed {
        /** Names a stand-in for GitHub's API. */
        public static final String API_VARIABLE = "REINS_GITHUB_API_URL";

        @Override
        public String publisher() {
            return "GitHub";
        }

        @Override
        public CachedLookup lookup(JsonCache jsonCache, HttpFetcher http) {
            String api = http.machine().get(API_VARIABLE).replaceFirst("/+$", "");
            URI address = URI.create(
                    (api.isEmpty() ? "https://api.github.com" : api) + "/repos/" + repository + "/releases/latest");
            return new WebDocument(http, address, 2 << 20, "assets").on(jsonCache, "release");
        }

        @Override
        public Distribution read(Json content, String platform) {
            String tag = content.get("tag_name").string("");
            if (!RegistryIndex.isExact(tag)) {
                throw new IllegalArgumentException("its latest release has no version as its tag");
            }
            String folder = stem + "-" + tag + "-" + target(platform);
            for (Json asset : content.get("assets").items()) {
                if (asset.get("name").string("").equals(folder + ".zip")) {
                    String digest = asset.get("digest").string("");
                    if (!digest.startsWith("sha256:")) {
                        throw new IllegalArgumentException("its release " + tag + " has no SHA-256 digest");
                    }
                    Json distribution = Json.object("archive", asset.get("browser_download_url"))
                            .with("sha256", digest.substring("sha256:".length()))
                            .with("cmd", folder + "/" + program);
                    return RegistryIndex.download(distribution, tag);
                }
            }
            throw new IllegalArgumentException("its release " + tag + " has no build for " + platform);
        }

        private static String target(String platform) {
            return switch (platform) {
                case "linux-x86_64" -> "x86_64-unknown-linux-gnu";
                case "linux-aarch64" -> "aarch64-unknown-linux-gnu";
                case "darwin-x86_64", "darwin-aarch64" -> "universal-apple-darwin";
                default -> platform;
            };
        }
    }
}
