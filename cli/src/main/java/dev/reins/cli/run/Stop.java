package dev.reins.cli.run;

/** Why a run did not end normally, and the exit code for that. */
record Stop(int exitCode, String reason) {}
