about: Each hour's average beside the one before, with alerts
command: trend
from: input.csv
time: time
key: sensor
size: 1h
agg: avg:temp
alert: 20%
