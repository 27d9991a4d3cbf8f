about: A day in UTC, with a -8h offset, and in Asia/Shanghai
from: input.csv
time: time
size: 1d
zone: Asia/Shanghai
agg: count,sum:yuan
