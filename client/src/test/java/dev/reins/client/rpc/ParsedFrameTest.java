package dev.reins.client.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.rpc.ParsedFrame.Extent;
import org.junit.jupiter.api.Test;

class ParsedFrameTest {
    @Test
    void everyValueAndKeyCountsTowardsAFramesExtent() {
        assertThat(Extent.of("{\"a\":[1,2,{\"b\":null}]}")).isEqualTo(new Extent(3, 8));
    }

    @Test
    void whatIsInsideAStringDoesNotCount() {
        assertThat(Extent.of("[\"[{,:\\\",[\"]")).isEqualTo(new Extent(1, 2));
        assertThat(Extent.of("[\"ends in a backslash\\\\\",[0]]")).isEqualTo(new Extent(2, 4));
        assertThat(Extent.of("[\"never closed,[[")).isEqualTo(new Extent(1, 2));
    }
}
