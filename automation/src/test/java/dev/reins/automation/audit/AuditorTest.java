package dev.reins.automation.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Traffic;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditorTest {
    @ParameterizedTest
    @CsvSource({".env: KEY=old => KEY=new, .env", "Rename: old => new, Rename: old => new"})
    void aStoredDecisionsTitleLosesOnlyAnExcerptOfItsFile(String stored, String shown) {
        Json decision = Json.object("type", "decision", "subject", "permission", "title", stored, "granted", true)
                .with("by", "person")
                .with("kind", "edit")
                .with("paths", List.of("/project/.env"));
        Auditor auditor = new Auditor(Entry.Message::text);

        auditor.read(Traffic.event(Instant.EPOCH, decision));

        assertThat(auditor.trail()).map(AuditEntry::text).containsExactly(shown);
    }
}
