package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.client.model.Room;
import dev.reins.client.model.Room.Peer;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** The commands for a session in a room: who is there, and steering their turns. */
public record RoomCommands(Chat chat) {
    public List<LocalCommand> all() {
        Consumer<String> steer = text -> chat.draft().send(text, true);
        return List.of(
                command("who", "Show who else is in the room", this::who),
                command("steer", "TEXT", "Steer the running turn, in a room too", steer));
    }

    private void who() {
        Room room = chat.tab().room();
        if (room == null) {
            throw new UsageException("This session is in no room. Join one with --url and --room.");
        }
        StringJoiner text = new StringJoiner("\n  ");
        String key = room.key();
        text.add(room.others().isEmpty() ? "Nobody else is in the room " + key + "." : "In the room " + key + ":");
        Peer driver = room.driver();
        for (Peer peer : room.others()) {
            text.add(peer.label()
                    + (peer.label().equals(peer.id()) ? "" : " (" + peer.id() + ")")
                    + (peer.role() == null ? "" : " · " + peer.role())
                    + (driver != null && driver.id().equals(peer.id()) ? " · has the turn" : ""));
        }
        for (Room.Queued queued : room.queue()) {
            String firstLine = queued.text().strip().lines().findFirst().orElse("");
            text.add("Queued by " + queued.peer().label() + ": " + firstLine);
        }
        chat.note(text.toString());
    }
}
