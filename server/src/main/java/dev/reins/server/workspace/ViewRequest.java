package dev.reins.server.workspace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a window asks to see. {@code from} is the place of the first row, or null to follow the latest. */
public record ViewRequest(
        String session, @Nullable Integer from, List<String> opened, int listed, boolean archived, boolean visible) {}
