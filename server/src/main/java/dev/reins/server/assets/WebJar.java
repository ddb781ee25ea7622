package dev.reins.server.assets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.Resources;
import java.util.Map;

/** A WebJar that the page imports from. Its version stands in the pom alone. */
enum WebJar {
    PREACT(
            "org.webjars.npm/preact",
            "webjars",
            Map.of("preact", "dist/preact.module.js", "preact/hooks", "hooks/dist/hooks.module.js")),
    HTM("org.mvnpm/htm", "_static", Map.of("htm", "dist/htm.module.js", "htm/preact", "preact/index.module.js")),
    MERMAID("org.webjars.npm/mermaid", "webjars", Map.of("mermaid", "dist/mermaid.esm.min.mjs")),
    HIGHLIGHT(
            "org.webjars/highlightjs",
            "webjars",
            Map.of("highlight.js", "highlight.min.js", "highlight.js/languages/", "languages/")) {
        // Its files are plain scripts that share the variable hljs.
        @Override
        byte[] asModule(String file, byte[] content) {
            String script = new String(content, UTF_8);
            boolean language = file.startsWith("languages/");
            String module = language ? "import hljs from 'highlight.js';" + script : script + "\nexport default hljs;";
            return module.getBytes(UTF_8);
        }
    };

    /** Where it is served. The version is part of it, so a browser may keep the files for good. */
    final String address;

    /** Where it is on the class path. */
    final String folder;

    /** Its bare module names, each with its file. */
    @SuppressWarnings("ImmutableEnumChecker")
    final Map<String, String> modules;

    WebJar(String coordinates, String root, Map<String, String> modules) {
        String release = coordinates.substring(coordinates.indexOf('/')) + "/" + version(coordinates) + "/";
        this.address = "/lib" + release;
        this.folder = "/META-INF/resources/" + root + release;
        this.modules = modules;
    }

    byte[] asModule(String file, byte[] content) {
        return content;
    }

    private static String version(String coordinates) {
        String pom = Resources.text(WebJar.class, "/META-INF/maven/" + coordinates + "/pom.properties");
        return pom.replaceFirst("(?sm).*^version=(\\S+).*", "$1");
    }
}
