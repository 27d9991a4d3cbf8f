about: Out of order, late and too late
from: input.csv
time: time
size: 1m
disorder: 10s
lateness: 30s
agg: count,sum:amount
