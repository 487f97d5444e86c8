"""Empty and Divide: throw one heap away, and split the other in two."""

def valid(m, n):
    return m >= 1 and n >= 1

def moves(m, n):
    for heap in (m, n):
        for part in range(1, heap):
            yield part, heap - part
