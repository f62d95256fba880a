import csv
import sys

rows = list(csv.reader(open(sys.argv[1])))
report = open(sys.argv[2], "w")
for item in sorted({row[0] for row in rows}):
    report.write(f"{item} {sum(int(row[1]) for row in rows if row[0] == item)}\n")
report.close()
