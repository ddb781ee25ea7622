package dev.reins.cli.run;

/** Why a run did not end normally, and the exit code for that. */
record RunFailure(int exitCode, String reason) {}
