about: Days of 23 and 25 hours
from: input.csv
time: time
size: 1d
zone: Europe/Berlin
agg: count,sum:kwh
