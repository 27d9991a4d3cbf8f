about: The day's total so far, every six hours
from: input.csv
time: time
size: 1d
step: 6h
agg: sum:tickets
