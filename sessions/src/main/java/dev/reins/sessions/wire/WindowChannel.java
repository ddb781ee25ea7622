package dev.reins.sessions.wire;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One end of the socket between a window and an owner. One thread reads, and one writes.
 *
 * <p>The window sends calls to the {@link SessionController} and its parts, and the owner answers each. The owner also sends
 * snapshots, and calls to the window's {@link SessionController.Listener}. It sends those in batches, and each batch only when
 * the window has dealt with the last, so that an answer never waits behind a window that is slow to draw.
 */
public final class WindowChannel implements AutoCloseable {
    /** It rises with any change to a call or to a value that crosses the socket, which {@code WireShapeTest} notices. */
    public static final int PROTOCOL = 3;

    /** The byte that starts a message. */
    public enum MessageKind {
        /** Its number, the method and the arguments. A listener's has the number 0, and gets no answer. */
        CALL,
        /** The number of a call, and what it gave. */
        RESULT,
        /** The number of a call, or 0 for the opening, and a {@link RemoteFailure}. */
        FAILURE,
        /** A {@link SessionSnapshot}. */
        SNAPSHOT,
        /** From the owner, the end of a batch. From the window, that it has dealt with that. */
        BATCH_END
    }

    /** A call as it was read. */
    public record ReceivedCall(int number, Method method, List<@Nullable Object> arguments) {
        /** Throws what the method throws. */
        public @Nullable Object invokeOn(Object target) {
            try {
                return method.invoke(target, arguments.toArray());
            } catch (ReflectiveOperationException e) {
                throw e.getCause() instanceof RuntimeException cause
                        ? cause
                        : new IllegalStateException(e.getCause() != null ? e.getCause() : e);
            }
        }
    }

    private static final List<MessageKind> KINDS = List.of(MessageKind.values());
    private static final int BUFFER_BYTES = 32 << 10;

    public final DataInputStream in;
    public final DataOutputStream out;
    private final SocketChannel socket;

    public WindowChannel(SocketChannel socket) {
        this.socket = socket;
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(socket), BUFFER_BYTES));
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(socket), BUFFER_BYTES));
    }

    public void begin(MessageKind kind) throws IOException {
        out.write(KINDS.indexOf(kind));
    }

    /** It throws at the end of the stream too. */
    public MessageKind nextKind() throws IOException {
        return KINDS.get(in.readByte());
    }

    public void writeCall(int number, Method method, List<@Nullable Object> arguments) throws IOException {
        begin(MessageKind.CALL);
        out.writeInt(number);
        out.writeUTF(RemoteMethods.nameOf(method));
        Type[] types = method.getGenericParameterTypes();
        for (int i = 0; i < types.length; i++) {
            ValueCodec.write(out, types[i], arguments.get(i), null);
        }
    }

    public ReceivedCall readCall() throws IOException {
        int number = in.readInt();
        Method method = RemoteMethods.named(in.readUTF());
        List<@Nullable Object> arguments = new ArrayList<>();
        for (Type type : method.getGenericParameterTypes()) {
            arguments.add(ValueCodec.read(in, type, null));
        }
        return new ReceivedCall(number, method, arguments);
    }

    public void writeFailure(int number, RuntimeException failure) throws IOException {
        begin(MessageKind.FAILURE);
        out.writeInt(number);
        ValueCodec.write(out, RemoteFailure.class, RemoteFailure.of(failure), null);
    }

    /** Gives the reader the end of the stream. */
    public void endInput() {
        try {
            socket.shutdownInput();
        } catch (IOException closedAlready) {
            // That has ended the reader too.
        }
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException ignored) {
            // Nothing is left to do with it.
        }
    }
}
