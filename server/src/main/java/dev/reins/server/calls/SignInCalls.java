package dev.reins.server.calls;

import static dev.reins.server.calls.CallTable.CallScope.OWNER_SESSION;

import java.util.Map;

/** The calls that sign a session's agent in and out. */
record SignInCalls(CallContext context) {
    record SignInArgs(String method) {}

    record VariablesArgs(Map<String, String> values) {}

    void addTo(CallTable calls) {
        calls.addAction(
                OWNER_SESSION,
                "sign-in",
                SignInArgs.class,
                (caller, args) -> context.live(caller).signIn().begin(args.method()));
        calls.addAction(
                OWNER_SESSION,
                "sign-in.enter",
                VariablesArgs.class,
                (caller, args) -> context.live(caller).signIn().enter(args.values()));
        calls.addAction(
                OWNER_SESSION,
                "sign-in.cancel",
                caller -> context.live(caller).signIn().cancel());
        calls.addAction(
                OWNER_SESSION,
                "sign-out",
                caller -> context.live(caller).signIn().signOut());
    }
}
