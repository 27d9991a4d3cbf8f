about: The trigger decides when a row is given, the function what it holds
from: input.csv
time: time
key: sensor
size: 10s
disorder: 0s
lateness: 5s
agg: count,max:temp
