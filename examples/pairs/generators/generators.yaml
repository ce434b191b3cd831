solution: /submissions/accepted/sorted.cpp
data:
  sample:
    data:
      - small:
          in: |
            4
            7 3 7 7
          ans: '3'
  secret:
    data:
      - equal: draw.py --n 100000 --most 1
      - random: draw.py --n 200000 --seed {seed}
      - crowded: draw.py --n 200000 --most 1000 --seed {seed}
