package dev.reins.guarantees;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a test once for each version of the protocol, which it takes as its argument. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "v{0}")
@ValueSource(ints = {1, 2})
@interface BothVersions {}
