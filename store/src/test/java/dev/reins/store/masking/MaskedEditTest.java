package dev.reins.store.masking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskedEditTest {
    private final Masker masker = new Masker(Map.of("A_TOKEN", "hush-hush-1", "B_TOKEN", "hush-hush-2"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            use hush-hush-1 now                 | please try *** later   | please try hush-hush-1 later
            old hush-hush-1 new hush-hush-2     | new *** then old ***   | new hush-hush-2 then old hush-hush-1
            old hush-hush-1 new hush-hush-2     | only new ***           | only new hush-hush-2
            open https://ada:pw@host/a          | get https://***@host/b | get https://ada:pw@host/b
            use hush-hush-1                     | use nothing            | use nothing
            no secret                           | a ***bold*** word      | a ***bold*** word
            """)
    void eachMaskGetsItsOwnSecretBack(String original, String edited, String sent) {
        assertThat(MaskedEdit.unmask(masker, original, edited)).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            key hush-hush-1 key hush-hush-2 | key ***
            old hush-hush-1 new hush-hush-2 | take ***
            use hush-hush-1                 | use *** and ***this***
            use hush-hush-1 *** now         | use *** now
            use **hush-hush-1**             | take *******
            """)
    void aMaskThatCouldStandForSomethingElseIsNotGuessed(String original, String edited) {
        assertThat(MaskedEdit.unmask(masker, original, edited)).isNull();
    }
}
