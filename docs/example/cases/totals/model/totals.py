import sys

totals = {}
with open(sys.argv[1]) as sales:
    for line in sales:
        item, count = line.split(",")
        totals[item] = totals.get(item, 0) + int(count)
with open(sys.argv[2], "w") as report:
    for item in sorted(totals):
        print(item, totals[item], file=report)
