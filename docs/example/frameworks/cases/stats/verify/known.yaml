programs:
  - name: the model solution

  - name: rounds the mean down
    finding: failed-test
    patch: [{ replace: "sum(values) /", with: "sum(values) //" }]
