package dev.biengine.accelerator.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.testing.MemoryHost;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PipelineTest {
    @AutoClose
    private final QueryMemory memory = MemoryHost.memory();

    /** Nothing counts a frame's vectors, so those of hundreds of branches must not pile up. */
    @Test
    void eachBranchHasAFrameOfItsOwnSize() {
        Resources resources = MemoryHost.resources(memory);
        List<Pipeline> inputs = Stream.of(1, MemoryHost.BATCH_ROWS, 1)
                .map(rows -> Pipeline.over(rows, resources))
                .toList();
        List<Frame> frames = new ArrayList<>();
        Pipeline.concatenate(inputs, List.of()).rows().<Sink>runInOrder(frames::add);
        assertThat(frames).doesNotHaveDuplicates().map(Frame::capacity).containsExactly(1, MemoryHost.BATCH_ROWS, 1);
    }
}
