package dev.reins.server.calls;

import dev.reins.sessions.host.Login;
import dev.reins.store.input.UsageException;
import java.util.HashMap;
import java.util.Map;

/** Signing a session's agent in and out. All are the owner's. */
record SignInCalls(Office office) {
    void addTo(Calls calls) {
        calls.forOwner(
                "sign-in", Calls.doing(call -> office.hosted(call).signIns().begin(call.text("method"))));
        calls.forOwner("sign-in.enter", Calls.doing(this::enter));
        calls.forOwner(
                "sign-in.cancel",
                Calls.doing(call -> office.hosted(call).signIns().giveUp()));
        calls.forOwner(
                "sign-out", Calls.doing(call -> office.hosted(call).link().signOut(office.workbench())));
    }

    private void enter(Call call) {
        Login login = office.hosted(call).signIns().underWay();
        Map<String, String> values = new HashMap<>();
        call.args()
                .get("values")
                .fields()
                .forEach((name, value) -> values.put(name, value.string("").strip()));
        if (login == null) {
            throw new UsageException("No sign-in is under way.");
        }
        login.enter(values);
    }
}
