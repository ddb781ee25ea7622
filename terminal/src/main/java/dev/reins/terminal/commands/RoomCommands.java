package dev.reins.terminal.commands;

import dev.reins.client.model.Room;
import dev.reins.client.model.Room.Peer;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import java.util.List;

/** The others in a room, and their turns. */
public final class RoomCommands {
    private final Chat chat;

    public RoomCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        return List.of(
                LocalCommand.of("who", "Show who else is in the room", this::who),
                LocalCommand.of(
                        "steer",
                        "TEXT",
                        "Steer the running turn, in a room too",
                        text -> chat.draft().send(text, true)));
    }

    private void who() {
        Room room = chat.tab().room();
        if (room == null) {
            throw new UsageException("This session is in no room. Join one with --url and --room.");
        }
        StringBuilder text = new StringBuilder(
                (room.others().isEmpty()
                        ? "Nobody else is in the room " + room.key() + "."
                        : "In the room " + room.key() + ":"));
        for (Peer peer : room.others()) {
            Peer driver = room.driver();
            text.append("\n  ")
                    .append(peer.label())
                    .append(peer.label().equals(peer.id()) ? "" : " (" + peer.id() + ")")
                    .append(peer.role() == null ? "" : " · " + peer.role())
                    .append(driver != null && driver.id().equals(peer.id()) ? " · has the turn" : "");
        }
        for (Room.Queued queued : room.queue()) {
            text.append("\n  Queued by ")
                    .append(queued.peer().label())
                    .append(": ")
                    .append(queued.text().strip().lines().findFirst().orElse(""));
        }
        chat.say(Chat.NoteTone.QUIET, text.toString());
    }
}
