# Ada Quill (an invented student)


def two_squares(n):
    for a in range(n + 1):
        for b in range(a, n + 1):
            if a * a + b * b == n:
                return a, b
