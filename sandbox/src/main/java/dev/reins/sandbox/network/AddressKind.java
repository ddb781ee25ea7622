package dev.reins.sandbox.network;

import java.util.HexFormat;

/** Where an IP address leads. It is told from the bytes alone. */
public enum AddressKind {
    PUBLIC("public"),
    LOOPBACK("loopback"),
    LINK_LOCAL("link-local"),
    PRIVATE("private"),
    /** Multicast, broadcast and the ranges that are set aside. */
    RESERVED("reserved");

    private final String word;

    AddressKind(String word) {
        this.word = word;
    }

    /** The kind of an address of 4 or 16 bytes. */
    public static AddressKind of(byte[] address) {
        return address.length == 4 ? ofVersion4(address, 0) : ofVersion6(address);
    }

    private static AddressKind ofVersion4(byte[] address, int start) {
        int second = Byte.toUnsignedInt(address[start + 1]);
        int first = Byte.toUnsignedInt(address[start]);
        return switch (first) {
            // A connection to 0.0.0.0 reaches this machine.
            case 0, 127 -> LOOPBACK;
            case 10 -> PRIVATE;
            case 100 -> second >= 64 && second < 128 ? PRIVATE : PUBLIC;
            case 169 -> second == 254 ? LINK_LOCAL : PUBLIC;
            case 172 -> second >= 16 && second < 32 ? PRIVATE : PUBLIC;
            case 192 -> second == 168 || (second == 0 && address[start + 2] == 0) ? PRIVATE : PUBLIC;
            default -> first >= 224 ? RESERVED : PUBLIC;
        };
    }

    /** An address that carries one of version 4 (compatible, mapped, NAT64 or 6to4) has the kind of that. */
    private static AddressKind ofVersion6(byte[] address) {
        String hex = HexFormat.of().formatHex(address);
        if (hex.matches("0{20}(0000|ffff).*|0064ff9b0{16}.*")) {
            return ofVersion4(address, 12);
        } else if (hex.startsWith("2002")) {
            return ofVersion4(address, 2);
        } else if (hex.matches("fe[89ab].*")) {
            return LINK_LOCAL;
        } else if (hex.matches("(f[cd]|fe[c-f]|0064ff9b).*")) {
            return PRIVATE;
        }
        return hex.matches("[23].*") ? PUBLIC : RESERVED;
    }

    @Override
    public String toString() {
        return word;
    }
}
