package dev.reins.sandbox.backend;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BubblewrapAdviceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted       | false | profile bwrap /usr/bin/bwrap
            bwrap: setting up uid map: Permission denied                       | false | apparmor_parser
            bwrap: No permissions to create new namespace                      | true  | apparmor_parser
            bwrap: No permissions to create new namespace                      | false | user.max_user_namespaces
            bwrap: Can not mount proc on /newroot/proc: Operation not permitted | false | systempaths=unconfined
            bwrap: Unknown option --perms                                      | true  | 0.5 or later
            something new                                                      | true  | --unshare-all
            """)
    void eachCauseIsQuotedAndHasItsRemedy(String output, boolean appArmor, String remedy) {
        assertThat(BubblewrapAdvice.of(output + "\n", Path.of("/usr/bin/bwrap"), appArmor))
                .contains(output + ".", remedy);
    }
}
