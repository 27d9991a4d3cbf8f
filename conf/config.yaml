# The Flink cluster of docker-compose.yml.
jobmanager.rpc.address: jobmanager
jobmanager.bind-host: 0.0.0.0
jobmanager.memory.process.size: 1g
taskmanager.bind-host: 0.0.0.0
taskmanager.memory.process.size: 2g
taskmanager.numberOfTaskSlots: 4
rest.address: jobmanager
rest.bind-address: 0.0.0.0
parallelism.default: 2

# A volume that the JobManager, the TaskManager and the client all see.
execution.checkpointing.dir: file:///state/checkpoints
execution.checkpointing.savepoint-dir: file:///state/savepoints

# This file replaces the image's, so it has to open the JDK's packages to Flink again.
env.java.opts.all: >-
  --add-opens=java.base/java.lang=ALL-UNNAMED
  --add-opens=java.base/java.net=ALL-UNNAMED
  --add-opens=java.base/java.io=ALL-UNNAMED
  --add-opens=java.base/java.nio=ALL-UNNAMED
  --add-opens=java.base/java.text=ALL-UNNAMED
  --add-opens=java.base/java.time=ALL-UNNAMED
  --add-opens=java.base/java.util=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent.locks=ALL-UNNAMED
  --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
