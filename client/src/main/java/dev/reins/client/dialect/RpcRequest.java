package dev.reins.client.dialect;

import dev.reins.client.json.Json;

/** A call to make on the agent. */
public record RpcRequest(String method, Json params) {}
