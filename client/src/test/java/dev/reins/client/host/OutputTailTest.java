package dev.reins.client.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OutputTailTest {

    @Test
    void badBytesCountAsTheTextThatReplacesThem() {
        OutputTail tail = new OutputTail(7);
        tail.append(new byte[] {-1, -1, -1, (byte) 0xE6}, 4);
        assertThat(tail.flush()).isEqualTo("\uFFFD");
        assertThat(tail.text()).isEqualTo("\uFFFD\uFFFD");
    }
}
