package dev.reins.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the targets of {@code scripts/fuzz} working, with a few seeded inputs each. */
class FuzzTargetsTest {
    @ParameterizedTest
    @ValueSource(
            classes = {
                FrameFuzzer.class,
                DialectFuzzer.class,
                JournalFuzzer.class,
                KeyFuzzer.class,
                ControlCodeFuzzer.class,
                CommandRuleFuzzer.class
            })
    void theInvariantsHoldForRandomInputs(Class<?> target) {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            byte[] input = new byte[2 * i];
            random.nextBytes(input);
            assertThatCode(() ->
                            target.getMethod("fuzzerTestOneInput", byte[].class).invoke(null, (Object) input))
                    .as(HexFormat.of().formatHex(input))
                    .doesNotThrowAnyException();
        }
    }
}
