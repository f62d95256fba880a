def power(base, exponent):
    if exponent == 0:
        return 1
    half = power(base, exponent // 2)
    return half * half * (base if exponent % 2 else 1)


# My own test may use the built-in.
assert power(2, 9) == pow(2, 9)
