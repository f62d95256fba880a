# Cy Thorn (an invented student)


def two_squares(n):
    for a in range(1, n):
        for b in range(1, a):
            if a**2 + b**2 == n:
                return (a, b)
