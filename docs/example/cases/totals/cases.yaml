cases:
  - { name: the supplied sales, argv: [sales.csv, report.txt] }
  - name: a file of the case's own
    argv: [week.csv, out.txt]
    files:
      week.csv: |
        plums,1
        limes,2
