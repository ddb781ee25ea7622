package dev.reins.sessions.commit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteAddressTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git@github.com:ada/shop.git                  | https://github.com/ada/shop/compare/main...fix/a%23b?expand=1
            https://ada:pass@word@git.test:8443/ada/shop/ | https://git.test:8443/ada/shop/compare/main...fix/a%23b?expand=1
            ssh://git@bitbucket.org:22/ada/shop.git      | https://bitbucket.org/ada/shop/pull-requests/new?source=fix/a%23b&dest=main
            gitlab.test:team/sub/shop                    | https://gitlab.test/team/sub/shop/-/merge_requests/new?merge_request%5Bsource_branch%5D=fix/a%23b&merge_request%5Btarget_branch%5D=main
            """)
    void aRemoteHasAPageWithoutItsCredentials(String url, String page) {
        assertThat(RemoteAddress.of(url).newRequestPage("main", "fix/a#b")).isEqualTo(page);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/srv/shop.git", "../a:b.git", "file:///srv/shop.git"})
    void aFolderHasNone(String url) {
        assertThat(RemoteAddress.of(url)).isNull();
    }
}
