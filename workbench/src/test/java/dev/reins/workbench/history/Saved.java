package dev.reins.workbench.history;

import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Playback;
import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.SessionState;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import dev.reins.workbench.home.Folders;
import dev.reins.workbench.journal.JournalReader;
import dev.reins.workbench.masking.Masker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Runs a scripted session with its journal on, and reads that back. */
final class Saved {
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final Path home;
    final Journals journals;

    Saved(Path home) {
        this.home = home;
        Folders folders = Folders.of(Map.of("REINS_HOME", home.toString()), home);
        journals = new Journals(
                folders, Json.object("id", "test"), Clock.systemUTC(), new Masker(Map.of()), warnings::add);
    }

    AcpClientBuilder client(Script script) {
        return AcpClient.builder()
                .agent(ScriptedAgent.playing(script))
                .permissions(Policy.all())
                .recorder(journals);
    }

    SessionState turn(int protocol, Script script) {
        Session session;
        try (journals;
                AcpClient client = client(script).protocol(protocol).connect()) {
            session = client.newSession(Path.of("."));
            session.prompt("go").await();
        }
        return session.state();
    }

    Path file(String agentSessionId) {
        return home.resolve("data/sessions/" + journals.idOf(agentSessionId) + "/journal.jsonl");
    }

    SessionState readBack(String agentSessionId) throws IOException {
        Playback playback = new Playback();
        JournalReader.read(file(agentSessionId), playback::add);
        return playback.state();
    }
}
