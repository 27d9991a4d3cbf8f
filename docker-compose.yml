# Kafka and a Flink cluster on one machine. Build target/sash.jar first; docs/operations.md has the commands.
x-flink: &flink
  image: flink:2.2.1-java17
  # The image rewrites its config.yaml at each start, so it gets a copy and not the read-only mount.
  entrypoint:
    - sh
    - -c
    - >-
      cp /sash/conf/config.yaml /sash/conf/log4j-console.properties /opt/flink/conf/ &&
      exec /docker-entrypoint.sh "$$@"
    - entrypoint
  environment:
    # The image strips white space from these values; settings that need it go in conf/config.yaml.
    FLINK_PROPERTIES: |
      jobmanager.rpc.address: jobmanager
      jobmanager.bind-host: 0.0.0.0
      jobmanager.memory.process.size: 1g
      taskmanager.bind-host: 0.0.0.0
      taskmanager.memory.process.size: 2g
      taskmanager.numberOfTaskSlots: 4
      rest.address: jobmanager
      rest.bind-address: 0.0.0.0
      parallelism.default: 2
      execution.checkpointing.dir: file:///state/checkpoints
      execution.checkpointing.savepoint-dir: file:///state/savepoints
  volumes:
    - ./conf:/sash/conf:ro
    - ./target:/sash/target:ro
    - state:/state

services:
  kafka:
    image: apache/kafka:4.2.0
    ports:
      - 127.0.0.1:19092:19092
    # One setting replaces all of the image's defaults, so this is the whole configuration.
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: INSIDE://:9092,OUTSIDE://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,OUTSIDE://127.0.0.1:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 10s
      timeout: 20s
      retries: 12

  # A new volume belongs to root, and Flink runs as uid 9999.
  state-owner:
    image: flink:2.2.1-java17
    user: root
    entrypoint: [chown, "9999:9999", /state]
    volumes:
      - state:/state

  jobmanager:
    <<: *flink
    command: [jobmanager]
    ports:
      - 127.0.0.1:18081:8081
    depends_on:
      state-owner:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD-SHELL, "wget -q -O /dev/null http://jobmanager:8081/overview"]
      interval: 5s
      retries: 24

  taskmanager:
    <<: *flink
    command: [taskmanager]
    depends_on:
      jobmanager:
        condition: service_healthy
    healthcheck:
      test: [CMD-SHELL, "wget -q -O - http://jobmanager:8081/overview | grep -q '\"taskmanagers\":[1-9]'"]
      interval: 5s
      retries: 24

  demo-topic:
    profiles: [demo]
    image: apache/kafka:4.2.0
    command: >-
      /opt/kafka/bin/kafka-topics.sh --bootstrap-server kafka:9092
      --create --if-not-exists --topic readings --partitions 3
    depends_on:
      kafka:
        condition: service_healthy

  demo-feed:
    <<: *flink
    profiles: [demo]
    command: flink run /sash/target/sash.jar feed --to kafka://kafka:9092/readings
    depends_on:
      demo-topic:
        condition: service_completed_successfully

  demo-job:
    <<: *flink
    profiles: [demo]
    command: >-
      flink run -d /sash/target/sash.jar aggregate --from kafka://kafka:9092/readings
      --time time --key sensor --size 15s --slide 5s --agg count,avg:temperature
      --to kafka://kafka:9092/averages --fresh
    depends_on:
      demo-topic:
        condition: service_completed_successfully
      taskmanager:
        condition: service_healthy

volumes:
  kafka:
  state:
