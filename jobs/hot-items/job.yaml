about: The two most viewed items of the last hour, every half hour
command: top
from: input.csv
time: time
key: item
where: action=view
size: 1h
slide: 30m
n: 2
