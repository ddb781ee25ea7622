package dev.reins.agents;

import dev.reins.client.transport.AgentCommand;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Describes a {@link Catalogue}. Every part is optional. */
public final class CatalogueBuilder {
    final Map<String, AgentCommand> custom = new LinkedHashMap<>();
    final Map<String, String> env = new HashMap<>();

    @Nullable
    Path cache;

    URI registry = Catalogue.OFFICIAL;
    boolean offline;
    Consumer<String> warnings = warning -> {};
    Consumer<Download> progress = download -> {};

    CatalogueBuilder() {}

    /** Where the registry and installed agents are kept. The default is {@code reins} in the XDG cache folder. */
    public CatalogueBuilder cache(Path folder) {
        cache = folder.toAbsolutePath();
        return this;
    }

    /** Replaces the official registry. It is read only over HTTPS, or over HTTP on loopback. */
    public CatalogueBuilder registry(URI address) {
        registry = address;
        return this;
    }

    /** Whether to do without the network. An agent may still use it. */
    public CatalogueBuilder offline(boolean offline) {
        this.offline = offline;
        return this;
    }

    /** Adds variables to those of this process, both for the catalogue and for its agents. */
    public CatalogueBuilder env(Map<String, String> variables) {
        env.putAll(variables);
        return this;
    }

    /**
     * Adds an agent of the user's own.
     *
     * @throws IllegalArgumentException if one has this id already
     */
    public CatalogueBuilder custom(String id, AgentCommand command) {
        if (custom.putIfAbsent(id, command) != null) {
            throw new IllegalArgumentException("There is a custom agent \"" + id + "\" already.");
        }
        return this;
    }

    /** Is told, on any thread, what went wrong without stopping the work. */
    public CatalogueBuilder onWarning(Consumer<String> listener) {
        warnings = listener;
        return this;
    }

    /** Is told often, on the installing thread, how far a download has come. */
    public CatalogueBuilder onDownload(Consumer<Download> listener) {
        progress = listener;
        return this;
    }

    /** Makes the catalogue, which reads nothing until it is asked. */
    public Catalogue build() {
        return new Catalogue(this);
    }
}
