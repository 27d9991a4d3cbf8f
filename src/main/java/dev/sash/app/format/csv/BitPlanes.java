package dev.sash.app.format.csv;

import dev.sash.app.column.EightBytes;

/**
 * A block of 64 bytes, turned so that one word holds the lowest bit of each, the next word their second bit, and so on.
 * A few logical operations then compare all the bytes with a character.
 *
 * <p>A mask has a bit per byte. Bit {@code 8 * j + i} stands for byte {@code 8 * i + j}, until it is put {@link #inOrder}.
 */
final class BitPlanes {
    static final int BYTES = Long.SIZE;

    private static final long EVERY_OTHER_BIT = 0x5555555555555555L;
    private static final long EVERY_OTHER_PAIR = 0x3333333333333333L;
    private static final long EVERY_OTHER_NIBBLE = 0x0f0f0f0f0f0f0f0fL;

    private long bit0;
    private long bit1;
    private long bit2;
    private long bit3;
    private long bit4;
    private long bit5;
    private long bit6;
    private long bit7;

    /** In three rounds, each two words trade single bits, then pairs of bits, then nibbles. */
    void read(byte[] bytes, int at) {
        long a0 = EightBytes.at(bytes, at);
        long a1 = EightBytes.at(bytes, at + 8);
        long a2 = EightBytes.at(bytes, at + 16);
        long a3 = EightBytes.at(bytes, at + 24);
        long a4 = EightBytes.at(bytes, at + 32);
        long a5 = EightBytes.at(bytes, at + 40);
        long a6 = EightBytes.at(bytes, at + 48);
        long a7 = EightBytes.at(bytes, at + 56);

        long b0 = lower(a0, a1, 1, EVERY_OTHER_BIT);
        long b1 = upper(a0, a1, 1, EVERY_OTHER_BIT);
        long b2 = lower(a2, a3, 1, EVERY_OTHER_BIT);
        long b3 = upper(a2, a3, 1, EVERY_OTHER_BIT);
        long b4 = lower(a4, a5, 1, EVERY_OTHER_BIT);
        long b5 = upper(a4, a5, 1, EVERY_OTHER_BIT);
        long b6 = lower(a6, a7, 1, EVERY_OTHER_BIT);
        long b7 = upper(a6, a7, 1, EVERY_OTHER_BIT);

        long c0 = lower(b0, b2, 2, EVERY_OTHER_PAIR);
        long c2 = upper(b0, b2, 2, EVERY_OTHER_PAIR);
        long c1 = lower(b1, b3, 2, EVERY_OTHER_PAIR);
        long c3 = upper(b1, b3, 2, EVERY_OTHER_PAIR);
        long c4 = lower(b4, b6, 2, EVERY_OTHER_PAIR);
        long c6 = upper(b4, b6, 2, EVERY_OTHER_PAIR);
        long c5 = lower(b5, b7, 2, EVERY_OTHER_PAIR);
        long c7 = upper(b5, b7, 2, EVERY_OTHER_PAIR);

        bit0 = lower(c0, c4, 4, EVERY_OTHER_NIBBLE);
        bit4 = upper(c0, c4, 4, EVERY_OTHER_NIBBLE);
        bit1 = lower(c1, c5, 4, EVERY_OTHER_NIBBLE);
        bit5 = upper(c1, c5, 4, EVERY_OTHER_NIBBLE);
        bit2 = lower(c2, c6, 4, EVERY_OTHER_NIBBLE);
        bit6 = upper(c2, c6, 4, EVERY_OTHER_NIBBLE);
        bit3 = lower(c3, c7, 4, EVERY_OTHER_NIBBLE);
        bit7 = upper(c3, c7, 4, EVERY_OTHER_NIBBLE);
    }

    /** The bits that {@code which} picks from both words, with those of the second just above those of the first. */
    private static long lower(long first, long second, int width, long which) {
        return first ^ ((first >>> width ^ second) & which) << width;
    }

    /** The same for the other bits. */
    private static long upper(long first, long second, int width, long which) {
        return second ^ ((first >>> width ^ second) & which);
    }

    long notAscii() {
        return bit7;
    }

    long equalTo(char ascii) {
        return ~(bit7
                | (bit6 ^ repeat(ascii, 6))
                | (bit4 ^ repeat(ascii, 4))
                | (bit5 ^ repeat(ascii, 5))
                | (bit3 ^ repeat(ascii, 3))
                | (bit2 ^ repeat(ascii, 2))
                | (bit1 ^ repeat(ascii, 1))
                | (bit0 ^ repeat(ascii, 0)));
    }

    /** One bit of a character, in every place. */
    private static long repeat(long ascii, int bit) {
        return ascii << (Long.SIZE - 1 - bit) >> (Long.SIZE - 1);
    }

    /** Swaps the rows and the columns of a matrix of 8 by 8 bits. */
    static long inOrder(long mask) {
        return swap(swap(swap(mask, 7, 0x00aa00aa00aa00aaL), 14, 0x0000cccc0000ccccL), 28, 0x00000000f0f0f0f0L);
    }

    private static long swap(long bits, int distance, long which) {
        long differing = (bits ^ (bits >>> distance)) & which;
        return bits ^ differing ^ (differing << distance);
    }
}
