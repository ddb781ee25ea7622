package dev.reins.server.calls;

import static dev.reins.server.calls.Calls.CallScope.OWNER_SESSION;

import java.util.Map;

/** The calls that sign a session's agent in and out. */
record SignInCalls(Office office) {
    record SignInArgs(String method) {}

    record VariablesArgs(Map<String, String> values) {}

    void addTo(Calls calls) {
        calls.addAction(
                OWNER_SESSION,
                "sign-in",
                SignInArgs.class,
                (call, args) -> office.live(call).signIn(args.method()));
        calls.addAction(
                OWNER_SESSION,
                "sign-in.enter",
                VariablesArgs.class,
                (call, args) -> office.live(call).enterSignIn(args.values()));
        calls.addAction(
                OWNER_SESSION, "sign-in.cancel", call -> office.live(call).cancelSignIn());
        calls.addAction(OWNER_SESSION, "sign-out", call -> office.live(call).signOut());
    }
}
