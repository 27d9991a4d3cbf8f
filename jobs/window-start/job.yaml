about: Why a reading lands in the windows that it does
from: input.csv
time: time
key: sensor
size: 15s
slide: 5s
agg: count,min:temp
