package dev.reins.cli.serve;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import java.util.EnumSet;

/** {@code reins serve}. Every command line loads this class, so all that needs the server is in {@link HubRunner}. */
public final class ServeCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "serve",
                "[--port N] [FLAGS] [-- COMMAND...]",
                "Serve the browser workspace, and an agent over WebSocket and HTTP",
                """
                A client needs the token: REINS_TOKEN, or else the one that the hub makes and keeps in a private file.
                Without a room key it gets an agent of its own, and answers that agent itself. With one it shares
                a saved session, to which --approve, --protocol, the template and the agent's options apply.

                  reins serve --agent claude --cwd ~/app
                  reins --url ws://127.0.0.1:8765/acp --room review
                  reins serve --listen 0.0.0.0 --tls-cert cert.pem --tls-key key.pem --allow-host hub.example.com
                """,
                Flag.union(SessionFlags.NEW_SESSION, EnumSet.range(Flag.PORT, Flag.ROOM_TTL)));
    }

    @Override
    public int run(Invocation call) {
        return HubRunner.run(call);
    }
}
