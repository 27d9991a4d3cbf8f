about: Parcels in threes, or after a minute's wait
command: batch
from: input.csv
time: time
key: depot
count: 3
timeout: 1m
collect: parcel
