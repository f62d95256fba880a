import statistics


def mean(values):
    return statistics.mean(values)


def median(values):
    return statistics.median(values)


print(mean([int(word) for word in input("Numbers: ").split()]))
