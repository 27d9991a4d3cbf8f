package dev.sash.runtime.host;

import static java.util.Map.entry;

import dev.sash.internal.Proxies;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobInfoImpl;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Metric;
import org.apache.flink.runtime.accumulators.AccumulatorRegistry;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.PrioritizedOperatorSubtaskState;
import org.apache.flink.runtime.clusterframework.types.ResourceID;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.executiongraph.ExecutionAttemptID;
import org.apache.flink.runtime.externalresource.ExternalResourceInfoProvider;
import org.apache.flink.runtime.io.network.api.writer.ResultPartitionWriter;
import org.apache.flink.runtime.io.network.partition.consumer.IndexedInputGate;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.metrics.MetricRegistry;
import org.apache.flink.runtime.metrics.NoOpMetricRegistry;
import org.apache.flink.runtime.metrics.groups.AbstractMetricGroup;
import org.apache.flink.runtime.metrics.groups.TaskManagerMetricGroup;
import org.apache.flink.runtime.state.LocalRecoveryConfig;
import org.apache.flink.runtime.state.TaskStateManager;
import org.apache.flink.runtime.taskmanager.TaskManagerRuntimeInfo;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeServiceFactory;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.jspecify.annotations.Nullable;

/** The task that an operator expects around it. It is never run, and so it starts no thread. */
final class HostTask extends StreamTask<Object, StreamOperator<Object>> {
    private static final String NAME = "hosted";

    private final ManualClock clock;

    /** @param saved the state to restore, or null for a first start */
    HostTask(
            ExecutionConfig config,
            ManualClock clock,
            @Nullable OperatorSubtaskState saved,
            BiConsumer<String, Metric> metrics)
            throws Exception {
        super(environment(config, saved, metrics));
        this.clock = clock;
    }

    @Override
    protected void init() {}

    @Override
    public ProcessingTimeServiceFactory getProcessingTimeServiceFactory() {
        return mailbox -> clock;
    }

    private static Environment environment(
            ExecutionConfig config, @Nullable OperatorSubtaskState saved, BiConsumer<String, Metric> metrics) {
        JobID job = new JobID();
        ExecutionAttemptID attempt = ExecutionAttemptID.randomId();
        MetricRegistry registry = new NoOpMetricRegistry() {
            @Override
            @SuppressWarnings("rawtypes") // As Flink declares it.
            public void register(Metric metric, String name, AbstractMetricGroup group) {
                metrics.accept(name, metric);
            }
        };
        return Proxies.answering(
                Environment.class,
                Map.ofEntries(
                        entry("getExecutionConfig", config),
                        entry("getJobID", job),
                        entry("getJobType", JobType.STREAMING),
                        entry("getJobInfo", new JobInfoImpl(job, NAME)),
                        entry("getJobVertexId", attempt.getJobVertexId()),
                        entry("getExecutionId", attempt),
                        // One key group, which makes timers of the same time fire in the same order for any keys.
                        entry("getTaskInfo", new TaskInfoImpl(NAME, 1, 0, 1, 0)),
                        entry("getJobConfiguration", new Configuration()),
                        entry("getTaskConfiguration", new Configuration()),
                        entry(
                                "getTaskManagerInfo",
                                Proxies.answering(
                                        TaskManagerRuntimeInfo.class, Map.of("getConfiguration", new Configuration()))),
                        entry(
                                "getMetricGroup",
                                TaskManagerMetricGroup.createTaskManagerMetricGroup(
                                                registry, NAME, new ResourceID(NAME))
                                        .addJob(job, NAME)
                                        .addTask(attempt, NAME)),
                        entry(
                                "getUserCodeClassLoader",
                                SimpleUserCodeClassLoader.create(
                                        Thread.currentThread().getContextClassLoader())),
                        entry("getDistributedCacheEntries", Map.of()),
                        entry("getAccumulatorRegistry", new AccumulatorRegistry(job, attempt)),
                        entry("getExternalResourceInfoProvider", ExternalResourceInfoProvider.NO_EXTERNAL_RESOURCES),
                        entry("getAllWriters", new ResultPartitionWriter[0]),
                        entry("getAllInputGates", new IndexedInputGate[0]),
                        entry("getTaskStateManager", stateManager(saved))));
    }

    private static TaskStateManager stateManager(@Nullable OperatorSubtaskState saved) {
        return Proxies.answering(
                TaskStateManager.class,
                Map.of(
                        "prioritizedOperatorState",
                        saved == null
                                ? PrioritizedOperatorSubtaskState.emptyNotRestored()
                                : new PrioritizedOperatorSubtaskState.Builder(saved, List.of(), 1L).build(),
                        "getRestoreCheckpointId",
                        Optional.empty(),
                        "createLocalRecoveryConfig",
                        LocalRecoveryConfig.BACKUP_AND_RECOVERY_DISABLED));
    }
}
