package dev.sash.app.run.cluster;

import dev.sash.app.run.metrics.Reporters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.BatchShuffleMode;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.deployment.application.executors.EmbeddedExecutor;
import org.apache.flink.client.deployment.executors.LocalExecutor;
import org.apache.flink.configuration.BlobServerOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.JobManagerOptions.SchedulerType;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptionsInternal;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/** The Flink that runs a job: embedded in this process, or the one that {@code flink run} submits to. */
public final class Cluster implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int MOST_EMBEDDED_SUBTASKS = 32;
    private static final long BUFFER_BYTES = 32 << 10;
    private static final long AMPLE_NETWORK_BYTES = 64 << 20;

    private final StreamExecutionEnvironment env;
    private final @Nullable Workspace workspace;
    private final CompletableFuture<Void> death;

    private Cluster(StreamExecutionEnvironment env, @Nullable Workspace workspace, CompletableFuture<Void> death) {
        this.death = death;
        this.env = env;
        this.workspace = workspace;
    }

    /** The cluster of {@code flink run}, whose settings the user's override. */
    public static Cluster provided(Map<String, String> settings) {
        Reporters.refuseOnCluster(settings);
        return new Cluster(
                StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings)),
                null,
                new CompletableFuture<>());
    }

    /** A Flink in this process, set up by the {@code config.yaml} in {@code conf} and then the user's settings. */
    public static Cluster embedded(@Nullable Path conf, Map<String, String> settings) throws IOException {
        Configuration all = conf != null && Files.exists(conf.resolve("config.yaml"))
                ? GlobalConfiguration.loadConfiguration(conf.toString())
                : new Configuration();
        for (ConfigOption<String> host : List.of(
                JobManagerOptions.ADDRESS,
                JobManagerOptions.BIND_HOST,
                TaskManagerOptions.HOST,
                TaskManagerOptions.BIND_HOST,
                RestOptions.ADDRESS,
                RestOptions.BIND_ADDRESS)) {
            all.set(host, LOOPBACK);
        }
        settings.forEach(all::setString);
        Reporters.requireKnown(all.toMap());
        FileSystem.initialize(all, null);
        // A wrong setting throws here, before there is a workspace that nobody would close.
        // Flink's local environment would set a parallelism, which then looks like the user's own.
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(all.set(DeploymentOptions.ATTACHED, true));
        CompletableFuture<Void> death = new CompletableFuture<>();
        Workspace workspace = new Workspace(death::completeExceptionally);
        Cluster cluster = new Cluster(env, workspace, death);
        cluster.setIfAbsent(CoreOptions.TMP_DIRS, workspace.folder().toString());
        cluster.setIfAbsent(WebOptions.TMP_DIR, workspace.folder().toString());
        // What is too large for a message would be fetched from the host's name, on which nothing listens here.
        cluster.setIfAbsent(BlobServerOptions.OFFLOAD_MINSIZE, Integer.MAX_VALUE);
        return cluster;
    }

    public StreamExecutionEnvironment env() {
        return env;
    }

    public JobClient submit(StreamGraph job) throws Exception {
        if (!isEmbedded()) {
            return env.executeAsync(job);
        }
        Configuration settings = new Configuration((Configuration) env.getConfiguration());
        return LocalExecutor.createWithFactory(settings, cluster -> new EmbeddedFlink(cluster, death))
                .execute(job, settings, Cluster.class.getClassLoader())
                .get();
    }

    /** Fails if embedded Flink dies. Nothing replaces its parts, so the job cannot go on, and may never end. */
    public CompletableFuture<Void> death() {
        return death;
    }

    public boolean isEmbedded() {
        return workspace != null;
    }

    /** Whether the client leaves once the job is submitted. */
    public boolean isDetached() {
        return !isEmbedded() && !env.getConfiguration().get(DeploymentOptions.ATTACHED);
    }

    /** Whether this process is the JobManager of a cluster that runs only this job. */
    public boolean isApplication() {
        return EmbeddedExecutor.NAME.equals(env.getConfiguration().get(DeploymentOptions.TARGET));
    }

    /** The id that an application's job has at every start, as with high availability; else null. */
    @Nullable
    public String applicationJobId() {
        return isApplication() ? env.getConfiguration().get(PipelineOptionsInternal.PIPELINE_FIXED_JOB_ID) : null;
    }

    /**
     * Whether this is an application that Flink calls again after a failover, having restored its job already. Flink
     * tells that in one way only: it then answers a submission without looking at the graph.
     */
    public boolean hasRecoveredJob() throws Exception {
        if (applicationJobId() == null) {
            return false;
        }
        StreamGraph unfit =
                new StreamGraph(
                        new Configuration(),
                        env.getConfig(),
                        env.getCheckpointConfig(),
                        SavepointRestoreSettings.none()) {
                    @Override
                    public void setJobId(JobID id) {
                        throw new NotRecoveredException();
                    }
                };
        try {
            // Each environment of such an application may submit only once.
            StreamExecutionEnvironment.getExecutionEnvironment().executeAsync(unfit);
            return true;
        } catch (NotRecoveredException e) {
            return false;
        }
    }

    private static final class NotRecoveredException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Whether the cluster is to cancel the job when this process ends. */
    public boolean endsWithClient() {
        return !isEmbedded() && !isDetached() && env.getConfiguration().get(DeploymentOptions.SHUTDOWN_IF_ATTACHED);
    }

    /** An application's client cannot send heartbeats, and ends only with the job. */
    public void endWithClient() {
        env.configure(new Configuration().set(DeploymentOptions.SHUTDOWN_IF_ATTACHED, !isApplication()));
    }

    public boolean isSet(ConfigOption<?> option) {
        return Configuration.fromMap(env.getConfiguration().toMap()).contains(option);
    }

    /** Sets a default of Sash's: the cluster's and the user's own settings win. */
    public <T> void setIfAbsent(ConfigOption<T> option, T value) {
        if (!isSet(option)) {
            env.configure(new Configuration().set(option, value));
        }
    }

    /**
     * Sets Flink up for a job whose parallelism is settled.
     *
     * @param small whether the input is known to be tiny
     */
    public void configureFor(boolean batch, boolean small) {
        boolean pipelined = !batch || pipelineExchanges();
        if (isEmbedded()) {
            // Each pair of subtasks needs buffers, and one process gains nothing from more than these.
            env.setParallelism(Math.min(env.getParallelism(), MOST_EMBEDDED_SUBTASKS));
            if (pipelined) {
                fitMemory(batch, small);
            }
        }
    }

    /**
     * Runs all steps of a BATCH job at once, unless the user chose otherwise. A blocking exchange goes through the disk,
     * and takes more network buffers than a usual TaskManager has for a job with several.
     */
    private boolean pipelineExchanges() {
        SchedulerType scheduler =
                env.getConfiguration().getOptional(JobManagerOptions.SCHEDULER).orElse(SchedulerType.Default);
        if (scheduler != SchedulerType.Default || isSet(ExecutionOptions.BATCH_SHUFFLE_MODE)) {
            return false;
        }
        setIfAbsent(ExecutionOptions.BATCH_SHUFFLE_MODE, BatchShuffleMode.ALL_EXCHANGES_PIPELINED);
        setIfAbsent(JobManagerOptions.SCHEDULER, SchedulerType.Default);
        return true;
    }

    /** As much as the job needs and no more, since Flink clears all of it at the start. */
    private void fitMemory(boolean batch, boolean small) {
        long parallelism = env.getParallelism();
        if (batch) {
            long forSorting = small ? 24 * parallelism : Math.min(96 * parallelism, 1024);
            setIfAbsent(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(forSorting));
        }
        if (!isSet(TaskManagerOptions.NETWORK_MEMORY_MIN) && !isSet(TaskManagerOptions.NETWORK_MEMORY_MAX)) {
            // Enough for seven exchanges between all subtasks.
            long buffers = 128 + 7 * parallelism * (3 * parallelism + 20);
            if (batch && !small) {
                // Each buffer that is shuffled or spilled costs a hand-over between threads, so larger ones are faster.
                long fitting = Long.highestOneBit(AMPLE_NETWORK_BYTES / buffers);
                setIfAbsent(
                        TaskManagerOptions.MEMORY_SEGMENT_SIZE,
                        new MemorySize(Math.max(BUFFER_BYTES, Math.min(fitting, 4 * BUFFER_BYTES))));
            }
            MemorySize network = env.getConfiguration()
                    .get(TaskManagerOptions.MEMORY_SEGMENT_SIZE)
                    .multiply((double) buffers);
            setIfAbsent(TaskManagerOptions.NETWORK_MEMORY_MIN, network);
            setIfAbsent(TaskManagerOptions.NETWORK_MEMORY_MAX, network);
        }
    }

    @Override
    public void close() {
        if (workspace != null) {
            workspace.close();
        }
    }
}
