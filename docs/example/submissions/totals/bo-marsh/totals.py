import sys

totals = dict(line.split(",") for line in open(sys.argv[1]))
with open(sys.argv[2], "w") as report:
    for item in sorted(totals):
        print(item, int(totals[item]), file=report)
