package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.OutputAddress;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Saves and loads a session's queued prompts: the text of each, and the addresses of its attachments. A failure costs a warning. */
public final class SavedQueue {
    /**
     * A waiting prompt.
     *
     * @param needsEdit whether it may have arrived already, and so goes out only after an edit
     * @param due whether it would have gone out by itself, had its session gone on
     */
    public record SavedPrompt(Prompt prompt, Sender sender, boolean needsEdit, boolean due) {
        /** How it waits once its session is resumed. */
        public Submission.State state() {
            return needsEdit || mayLackSecret(prompt) ? Submission.State.UNCONFIRMED : Submission.State.HELD;
        }
    }

    private static final FileFormat FORMAT = new FileFormat("reins-queue", 1);

    private final Path file;
    private final ProcessEnvironment environment;

    SavedQueue(SessionFolder folder, ProcessEnvironment environment) {
        this.file = folder.path().resolve("queue.json");
        this.environment = environment;
    }

    public void save(List<SavedPrompt> prompts) {
        Masker masker = environment.masker();
        List<Json> saved = new ArrayList<>();
        for (SavedPrompt each : prompts) {
            saved.add(toJson(each.prompt().text(), PromptParts.attachmentsOf(each.prompt()), masker)
                    .with("sender", Words.of(each.sender()))
                    .with("needs_edit", each.needsEdit())
                    .with("due", each.due()));
        }
        try {
            // This throws for the queue of a later Reins, which has to stay.
            FORMAT.readOrEmpty(file);
            if (saved.isEmpty()) {
                Files.deleteIfExists(file);
            } else {
                PrivateFiles.replace(file, (FORMAT.header().with("prompts", saved) + "\n").getBytes(UTF_8), false);
            }
        } catch (IOException e) {
            environment.warn("The queue is not saved: " + PrivateFiles.cause(e) + ".");
        }
    }

    /** An attached file is read again, and becomes a link if that fails. */
    public List<SavedPrompt> load() {
        List<SavedPrompt> prompts = new ArrayList<>();
        try {
            for (Json saved : FORMAT.read(file).get("prompts").items()) {
                Prompt prompt = PromptParts.prompt(saved.get("text").string(""), attachments(saved));
                Sender sender = switch (saved.get("sender").string("")) {
                    case "owner" -> Sender.OWNER;
                    case "guest" -> Sender.GUEST;
                    default -> Sender.PROGRAM;
                };
                prompts.add(new SavedPrompt(
                        prompt,
                        sender,
                        saved.get("needs_edit").isTrue(),
                        saved.get("due").isTrue()));
            }
        } catch (FileFormat.TooNew e) {
            environment.warn("The queue is left out: " + e.getMessage() + ".");
        } catch (IOException | IllegalArgumentException e) {
            environment.warn("The queue in " + file + " cannot be read.");
        }
        return prompts;
    }

    /** Whether a prompt may have come back from the disk with a mask in place of a secret. */
    public static boolean mayLackSecret(Prompt prompt) {
        return prompt.text().contains(Masker.MASK);
    }

    static Json toJson(String text, List<Content> attachments, Masker masker) {
        List<String> addresses = attachments.stream()
                .map(attachment -> masker.text(PromptParts.addressOf(attachment)))
                .toList();
        // A file is read again, but a command's output is nowhere else.
        Map<String, Json> outputs = new LinkedHashMap<>();
        for (Content attachment : attachments) {
            if (attachment instanceof Content.TextResource output && OutputAddress.isOne(output.uri())) {
                outputs.put(masker.text(output.uri()), Json.of(masker.text(output.text())));
            }
        }
        return Json.object("text", masker.text(text), "attached", addresses)
                .with("outputs", outputs.isEmpty() ? null : Json.of(outputs));
    }

    static List<Content> attachments(Json saved) {
        return JournalHeader.texts(saved.get("attached")).stream()
                .map(address -> saved.at("outputs", address).isString()
                        ? new Content.TextResource(
                                address, saved.at("outputs", address).string(""), "text/plain")
                        : attachment(address))
                .toList();
    }

    private static Content attachment(String address) {
        try {
            boolean file = address.startsWith("file:");
            return file ? PromptParts.file(Path.of(URI.create(address))) : PromptParts.link(address);
        } catch (AcpException | IllegalArgumentException gone) {
            return PromptParts.link(address);
        }
    }
}
