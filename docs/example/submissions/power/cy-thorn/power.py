from operator import pow as raised


def power(base, exponent):
    if exponent < 2:
        return raised(base, exponent)
    return base * power(base, exponent - 1)
