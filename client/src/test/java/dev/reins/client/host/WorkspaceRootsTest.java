package dev.reins.client.host;

import static dev.reins.client.host.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.reins.client.conventions.JsonRpc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceRootsTest {
    private Path top;
    private WorkspaceRoots workspace;

    @BeforeEach
    void layOut(@TempDir Path dir) throws IOException {
        top = dir.toRealPath();
        Files.createDirectories(top.resolve("work/sub"));
        Files.createDirectories(top.resolve("out/deep"));
        Files.createDirectories(top.resolve("extra"));
        Files.writeString(top.resolve("out/secret"), "");
        link("work/away", top + "/out/deep");
        link("work/secret", "../out/secret");
        link("work/dangling", "../out/new");
        link("work/chain", "dangling");
        link("work/soon", "sub/new");
        link("work/loop", "loop");
        link("out/loop", "loop");
        link("out/back", "../work/sub");
        link("alias", "work");
        workspace = new WorkspaceRoots(top.resolve("alias"), List.of(top.resolve("extra")));
    }

    private void link(String name, String target) throws IOException {
        Files.createSymbolicLink(top.resolve(name), Path.of(target));
    }

    @ParameterizedTest
    @CsvSource({
        "., work",
        "sub/./a/b, work/sub/a/b",
        "森/ñ.txt, work/森/ñ.txt",
        "soon, work/sub/new",
        "../extra/a, extra/a",
        "../out/back/a, work/sub/a",
        "missing/../sub, work/sub"
    })
    void aPathThatLeadsInsideIsServed(String path, String place) {
        assertThat(workspace.require(path)).isEqualTo(top.resolve(place));
        assertThat(workspace.require(top + "/work/" + path)).isEqualTo(top.resolve(place));
    }

    @ParameterizedTest
    @CsvSource({
        "../out/secret, out/secret",
        "../work-2/a, work-2/a",
        "secret, out/secret",
        "dangling, out/new",
        "chain/a, out/new/a",
        "away/../secret, out/secret",
        "away/../new, out/new",
        "missing/../secret, out/secret",
        "missing/more/../../away/a, out/deep/a"
    })
    void aPathThatLeadsOutsideIsLocatedButNotServed(String path, String place) {
        ToolPath target = workspace.target(path, top.resolve("work"));
        assertThat(target.start()).isEqualTo(top.resolve(place));
        assertThat(target.inside()).isFalse();
        assertRefused(JsonRpc.INVALID_PARAMS, "outside the workspace", () -> workspace.require(path));
    }

    @Test
    void aRefusalDoesNotTellWhatIsOutside() {
        assertThat(List.of("secret", "absent", "loop").stream()
                        .map(name -> catchThrowable(() -> workspace.require("../out/" + name))
                                .getMessage()
                                .replace("out/" + name, ""))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void whatIsNoPathIsRefused() {
        assertRefused(JsonRpc.INVALID_PARAMS, "form a loop", () -> workspace.require("loop/a"));
        assertRefused(JsonRpc.INVALID_PARAMS, "form a loop", () -> workspace.require("loop"));
        assertRefused(JsonRpc.INVALID_PARAMS, "not a valid path", () -> workspace.require("a\0b"));
        assertRefused(JsonRpc.INVALID_PARAMS, "empty", () -> workspace.require(""));
        assertRefused(JsonRpc.INVALID_PARAMS, "too long", () -> workspace.require("a/".repeat(99_999)));
    }

    @Test
    void replacingARootWithALinkDoesNotMoveTheWorkspace() throws IOException {
        workspace.require("a");
        Files.delete(top.resolve("extra"));
        link("extra", "out");
        assertRefused(JsonRpc.INVALID_PARAMS, "outside", () -> workspace.require("../extra/secret"));
    }
}
