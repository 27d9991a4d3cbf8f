package dev.sash.app.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;

/** After each test a day passes, and the job must be left with no state and no timer. */
abstract class RigTest {
    JobRig rig;

    JobRig start(Job job) throws Exception {
        rig = new JobRig(job);
        return rig;
    }

    @AfterEach
    void leavesNothingBehind() throws Exception {
        if (rig != null) {
            try (JobRig finished = rig) {
                finished.watermark(86_400_000);
                assertThat(finished.footprint()).as("state and timers").isZero();
            }
        }
    }
}
