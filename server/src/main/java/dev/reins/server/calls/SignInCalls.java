package dev.reins.server.calls;

import static dev.reins.server.calls.Calls.CallScope.OWNER_SESSION;

import dev.reins.sessions.host.Login;
import dev.reins.store.input.UsageException;
import java.util.HashMap;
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
                (call, args) -> office.hosted(call).signIns().begin(args.method()));
        calls.addAction(OWNER_SESSION, "sign-in.enter", VariablesArgs.class, this::enter);
        calls.addAction(
                OWNER_SESSION,
                "sign-in.cancel",
                call -> office.hosted(call).signIns().giveUp());
        calls.addAction(
                OWNER_SESSION, "sign-out", call -> office.hosted(call).link().signOut(office.workbench()));
    }

    private void enter(Call call, VariablesArgs args) {
        Login login = office.hosted(call).signIns().underWay();
        Map<String, String> values = new HashMap<>();
        args.values().forEach((name, value) -> values.put(name, value.strip()));
        if (login == null) {
            throw new UsageException("No sign-in is under way.");
        }
        login.enter(values);
    }
}
