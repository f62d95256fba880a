# Bo Marsh (an invented student)
import math


def two_squares(n):
    big = math.isqrt(n)
    while math.isqrt(n - big * big) ** 2 != n - big * big:
        big -= 1
    return [big, math.isqrt(n - big * big)]
