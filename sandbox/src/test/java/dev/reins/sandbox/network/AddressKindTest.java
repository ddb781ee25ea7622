package dev.reins.sandbox.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressKindTest {
    /** The addresses are literals, so nothing is looked up or sent. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LOOPBACK   | 127.0.0.1 127.255.0.9 0.0.0.0 ::1 :: ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::
            LINK_LOCAL | 169.254.0.1 169.254.255.255 fe80::1 febf::1 64:ff9b::a9fe:1
            PRIVATE    | 10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 100.64.0.0 100.127.255.255 192.0.0.1 fc00::1 fd12::1 fec0::1 2002:a00:1:: 64:ff9b:1::1
            RESERVED   | 224.0.0.1 240.0.0.1 255.255.255.255 ff02::1 100::1
            PUBLIC     | 9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 169.253.0.1 192.0.2.1 223.0.0.1 2001:db8::1 64:ff9b::c000:201
            """)
    void anAddressIsToldFromItsBytes(AddressKind kind, String addresses) throws UnknownHostException {
        for (String address : addresses.split(" ", -1)) {
            assertThat(AddressKind.of(InetAddress.getByName(address).getAddress()))
                    .as(address)
                    .isEqualTo(kind);
        }
    }

    @Test
    void aMappedAddressHasTheKindOfTheOneThatItCarries() {
        Random random = new Random(18);
        for (int i = 0; i < 2000; i++) {
            byte[] four = new byte[4];
            random.nextBytes(four);
            byte[] mapped = ByteBuffer.allocate(16)
                    .putShort(10, (short) -1)
                    .put(12, four)
                    .array();
            assertThat(AddressKind.of(mapped)).isEqualTo(AddressKind.of(four));
        }
    }
}
