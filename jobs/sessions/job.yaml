about: Visits that end after 30 quiet minutes, or at midnight
from: input.csv
time: time
key: visitor
gap: 30m
disorder: 30m
agg: count,first:page,last:page
