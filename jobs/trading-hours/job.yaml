about: Open, high, low and close from 09:30 to 16:00 in New York
from: input.csv
time: time
key: symbol
size: 6h30m
slide: 1d
offset: 9h30m
zone: America/New_York
agg: first:price,max:price,min:price,last:price
