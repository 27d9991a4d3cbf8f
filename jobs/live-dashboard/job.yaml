about: Today's totals so far, refreshed every two seconds
from: input.jsonl
time: time
key: shop
size: 1d
zone: Asia/Shanghai
early: 2s
agg: count,sum:total,distinct:customer
