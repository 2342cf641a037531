%YAML 1.1
---
a: &x [1, "t\n", {b: 'c'}]  # note
list:
  - *x
  - !!str 2
  - ? k
    : |
      line
text: >-
  folded
...
