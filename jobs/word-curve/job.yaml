about: Spark Streaming's word count, in which a word rises and falls
command: wordcount
from: input.csv
time: time
text: text
batch: 3s
size: 6s
