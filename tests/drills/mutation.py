"""Damage of the kinds that editors, merges and slips of the hand do to a file."""

_PIECES = [
    *(bytes([byte]) for byte in b"\0\r\n\t\"',;|:[]{}<>&*#!%@\\/-.= \x1b\x81\xff"),
    *rb"\ud800 &#xD800; &#0; 1e999 nan -1 0000-00-00 9999-99-99T99 ../ xn-- :// :99999 [::1]".split(),
    *rb"--- !!binary null true [] {} [[a]]".split(),
    *rb"<!-- <!----> <![CDATA[ <table> <td </ <svg> <select> ```".split(),
    *(text.encode() for text in ("\ufeff", "\u2028", "İ", "℀", "²", "ß" * 70, "9" * 5000, "[" * 2000)),
]


def mutated(sample, chance, keep_length=False):
    data = bytearray(sample)
    for _ in range(chance.choice((1, 1, 2, 4))):
        at, source = chance.randint(0, len(data)), chance.randint(0, len(data))
        piece = chance.choice((*chance.choices(_PIECES, k=4), b"", chance.randbytes(1), data[source:][:40]))
        data[at : at + (len(piece) if keep_length else chance.choice((0, 0, 1, 3, 12, 60)))] = piece
    return bytes(data)
