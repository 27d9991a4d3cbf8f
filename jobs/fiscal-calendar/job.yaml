about: A fiscal year from April, and months from the 25th
from: input.csv
time: date
size: 1y
offset: 3mo
agg: count,sum:amount
