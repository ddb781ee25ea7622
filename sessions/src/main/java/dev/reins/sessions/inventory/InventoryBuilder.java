package dev.reins.sessions.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.Agent;
import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.McpServer;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.inventory.Inventory.AgentFacts;
import dev.reins.sessions.inventory.Inventory.ServerFacts;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.McpSettings;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.SandboxSettings;
import dev.reins.store.settings.Switches;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sets what a plan asked for beside what the agent agreed to. */
final class InventoryBuilder {
    private final SessionPlan plan;
    private final AgentProcessSpec spec;
    private final Workbench workbench;
    private final Masker masker;

    private final @Nullable AgentInfo agent;
    private final @Nullable Policy policy;
    private final Map<String, Integer> secrets = new LinkedHashMap<>();
    private final List<String> degraded = new ArrayList<>();

    InventoryBuilder(SessionPlan plan, @Nullable AgentInfo agent, @Nullable Policy policy, Workbench workbench) {
        this.plan = plan;
        this.spec = plan.spec();
        this.workbench = workbench;
        this.masker = workbench.masker();
        this.agent = agent;
        this.policy = policy;
    }

    Inventory inventory(SandboxMode sandbox, List<String> troubles) {
        degraded.addAll(plan.shortfalls());
        countSecrets();
        List<ServerFacts> servers = spec.mcpServers().stream().map(this::server).toList();
        String approval = policy == null ? spec.approve() : Words.of(policy.mode());
        if (agent != null && agent.protocol() < spec.protocol()) {
            degraded.add(
                    "ACP v" + spec.protocol() + " was offered, and the agent speaks only v" + agent.protocol() + ".");
        }
        if (!spec.directories().isEmpty() && lacks(Capability.ADDITIONAL_DIRECTORIES)) {
            degraded.add("The agent is not told of the additional directories, because it takes none.");
        }
        if (approval.equals("review") && !spec.reviewer().enabled()) {
            degraded.add("Requests go to a person, because review_agent turns the reviewer off.");
        }
        degraded.addAll(troubles);
        JournalHeader.TemplateUsed template = spec.template();
        return new Inventory(
                agent == null ? null : describe(agent),
                template == null ? null : template.id() + "@" + template.version(),
                servers,
                spec.directories(),
                providers(),
                approval,
                describe(sandbox),
                count(policy == null ? spec.rules() : policy.rules()),
                describe(spec.reviewer()),
                describe(spec.helper()),
                secrets,
                degraded.stream().map(masker::text).toList());
    }

    private boolean lacks(Capability capability) {
        return agent != null && !agent.supports(capability);
    }

    private void countSecrets() {
        hold("the agent", () -> plan.transport() instanceof Agent own ? secretsOf(own) : 0);
        spec.mcpServers().forEach(server -> hold("MCP server " + server.name(), () -> secretsOf(server)));
        ReviewerSettings reviewer = spec.reviewer();
        if (reviewer.enabled()) {
            McpSettings server = reviewer.server();
            IntSupplier counting =
                    () -> server == null ? secretsOf(reviewer.agent()) : secretsOf(server.resolve(workbench.secrets()));
            hold("the reviewer", counting);
        }
        if (spec.helper().enabled()) {
            hold("the helper", () -> secretsOf(spec.helper().agent()));
        }
    }

    private void hold(String holder, IntSupplier counting) {
        try {
            int count = counting.getAsInt();
            if (count > 0) {
                secrets.put(holder, count);
            }
        } catch (UsageException | AcpException e) {
            degraded.add("The settings of " + holder + " cannot be used. " + e.getMessage());
        }
    }

    private int secretsOf(@Nullable String agentName) {
        return agentName == null || agentName.equals("demo")
                ? 0
                : secretsOf(workbench.catalogue().find(agentName));
    }

    /** Those of its entry, and the keys that it is known to read from the environment. */
    private int secretsOf(Agent holder) {
        Set<String> names = new HashSet<>();
        AgentSettings entry = workbench.catalogue().settingsOf(holder);
        if (entry != null) {
            entry.env(workbench.secrets()).forEach((name, value) -> {
                if (!masker.text(value).equals(value)) {
                    names.add(name);
                }
            });
        }
        holder.variables().stream().filter(holder::hasVariable).forEach(names::add);
        return names.size();
    }

    /** Every value of a server's is treated as one. */
    private static int secretsOf(McpServer server) {
        return switch (server) {
            case McpServer.Stdio local -> local.env().size();
            case McpServer.Http remote -> remote.headers().size();
            case McpServer.Sse remote -> remote.headers().size();
        };
    }

    private ServerFacts server(McpServer server) {
        return switch (server) {
            case McpServer.Stdio _ -> server(server, "stdio", Capability.MCP_STDIO);
            case McpServer.Http _ -> server(server, "http", Capability.MCP_HTTP);
            case McpServer.Sse _ -> server(server, "sse", Capability.MCP_SSE);
        };
    }

    private ServerFacts server(McpServer server, String transport, Capability needed) {
        if (lacks(needed)) {
            degraded.add("The MCP server " + server.name() + " is left out, because the agent takes none over "
                    + transport + ".");
        }
        return new ServerFacts(server.name(), transport, lacks(needed));
    }

    /** ACP v2 has no methods for them. */
    private List<String> providers() {
        Switches switches = spec.switches();
        List<String> served = new ArrayList<>();
        if (agent == null || agent.protocol() == 1) {
            served.addAll(switches.readFiles() ? List.of("read files") : List.of());
            served.addAll(switches.writeFiles() ? List.of("write files") : List.of());
            served.addAll(switches.terminals() ? List.of("terminals") : List.of());
        }
        return served;
    }

    private static Map<String, Integer> count(List<Rule> rules) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        rules.stream().map(Rule::effect).sorted().forEach(effect -> counts.merge(word(effect), 1, Integer::sum));
        return counts;
    }

    private AgentFacts describe(AgentInfo info) {
        String name = masker.text(requireNonNullElse(info.title(), info.name()));
        String version = masker.text(requireNonNullElse(info.version(), ""));
        List<String> capabilities = info.capabilities().stream()
                .sorted()
                .map(InventoryBuilder::word)
                .toList();
        List<String> signIn = info.authMethods().stream()
                .map(method -> masker.text(method.id()))
                .toList();
        return new AgentFacts(name, version, info.protocol(), capabilities, signIn);
    }

    private String describe(SandboxMode mode) {
        if (mode == SandboxMode.OFF) {
            return "off";
        }
        SandboxSettings own = spec.sandbox();
        StringJoiner text =
                new StringJoiner("; ").add(mode == SandboxMode.ON ? "on" : "on, with a read-only workspace");
        Map<String, List<?>> lists = new TreeMap<>(Map.of(
                "also reads", own.read(), "also writes", own.write(), "hosts", own.hosts(), "variables", own.env()));
        lists.values().removeIf(List::isEmpty);
        lists.forEach((what, items) ->
                text.add(what + " " + items.stream().map(String::valueOf).collect(Collectors.joining(", "))));
        return text.toString();
    }

    private static @Nullable String describe(ReviewerSettings reviewer) {
        if (!reviewer.enabled()) {
            return null;
        }
        McpSettings server = reviewer.server();
        return server == null
                ? who(reviewer.agent(), reviewer.model())
                : "the tool " + reviewer.tool() + " of the MCP server " + server.name();
    }

    private static @Nullable String describe(HelperSettings helper) {
        if (!helper.enabled() || !(helper.titles() || helper.summaries())) {
            return null;
        }
        return who(helper.agent(), helper.model()) + ", for "
                + (!helper.summaries() ? "titles" : helper.titles() ? "titles and summaries" : "summaries");
    }

    private static String who(@Nullable String agent, @Nullable String model) {
        return requireNonNullElse(agent, "this agent") + (model == null ? "" : " with " + model);
    }

    private static String word(Enum<?> constant) {
        return Words.of(constant).replace('_', ' ');
    }
}
