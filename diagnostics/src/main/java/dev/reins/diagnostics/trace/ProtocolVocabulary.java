package dev.reins.diagnostics.trace;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words that redaction keeps: the protocol's own keys and words, and those of Reins's local events. */
final class ProtocolVocabulary {
    /** Their strings tie frames together, and get stand-ins. */
    static final Set<String> IDS = words("""
            id requestId sessionId messageId toolCallId terminalId optionId configId modeId currentModeId modelId
            currentModelId methodId planId elicitationId compactionId groupId group value currentValue cursor nextCursor
            senderSessionId recipientSessionId senderMessageId recipientMessageId roomId peerId
            question_id request_id tool_call_id peer_id""");

    static final Set<String> PATHS = words("path oldPath cwd additionalDirectories");

    static final Set<String> ADDRESSES = words("uri url");

    /** Their numbers say nothing of the conversation. */
    static final Set<String> FIGURES = words("""
            id requestId code protocolVersion requested supported line limit outputByteLimit exitCode used size cols rows
            totalTokens inputTokens outputTokens thoughtTokens cachedReadTokens cachedWriteTokens updates bytes
            request_id exit_status""");

    /** Their strings are kept if they are among the {@link #WORDS}. */
    static final Set<String> CHOICES = words("""
            jsonrpc type kind status state stopReason outcome priority severity category mode operation action format
            fileType signal sender by option_kind stop_reason""");

    static final Set<String> WORDS = words("""
            2.0 text image audio resource resource_link content diff terminal session select boolean id command tool_call
            stdio http sse acp agent client env_var start items markdown subagent append override object
            read edit delete move search execute think fetch switch_mode other
            allow_once allow_always reject_once reject_always selected cancelled injected startedNewTurn promptRequired
            pending in_progress paused completed failed running idle requires_action unknown
            end_turn max_tokens max_turn_requests refusal error high medium low info warning
            mode model model_config thought_level form url accept decline cancel
            add modify copy git_patch binary directory symlink SIGINT SIGTERM SIGKILL
            update asked decision replay application detached exited oversized stdin room
            policy rule interceptor reviewer earlier_grant person peer nobody turn_end""");

    /** The error messages that JSON-RPC and the protocol define. */
    static final Set<String> MESSAGES = Set.of(
            "Parse error",
            "Invalid request",
            "Invalid Request",
            "Method not found",
            "Invalid params",
            "Internal error",
            "Request cancelled",
            "Authentication required",
            "Resource not found");

    /** What is under these is somebody's data, whatever its keys are called. */
    static final Set<String> FREE_FORM = words("rawInput rawOutput data _meta properties default");

    private static final Set<String> OTHER_KEYS = words("""
            method params result error message update sessionUpdate prompt content text blob mimeType name title description
            version info clientInfo agentInfo capabilities clientCapabilities agentCapabilities authMethods auth logout
            fs readTextFile writeTextFile terminal elicitation form session loadSession promptCapabilities image audio
            embeddedContext mcpCapabilities mcp stdio http sse acp sessionCapabilities list resume close fork delete cancel
            systemPrompt boolean compaction notices subagents plan steering terminal_output terminal_info terminal_exit
            terminal_output_delta mcpServers command args env headers replayFrom sessions updatedAt
            modes availableModes models availableModels configOptions options availableCommands input hint
            toolCall subject locations oldText newText changes patch entries annotations audience resource
            output truncated exitStatus background summary usage cost amount currency requestedSchema required
            granted failure""");

    /** Every key that the protocol has. */
    static final Set<String> KEYS = Stream.of(OTHER_KEYS, IDS, CHOICES, FIGURES, PATHS, ADDRESSES, FREE_FORM)
            .flatMap(Set::stream)
            .collect(Collectors.toUnmodifiableSet());

    private ProtocolVocabulary() {}

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
