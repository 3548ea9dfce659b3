package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's instance of a pipeline, from the scan to the sink. */
final class Worker<S extends Sink> {
    /** Leaves every step at once, since a join can make billions of rows of one batch. */
    private static final class SinkIsFull extends RuntimeException {
        SinkIsFull() {
            super(null, null, false, false);
        }
    }

    private final List<Branch> branches;
    private final S sink;
    private final Resources resources;
    private final QueryMemory frames;
    private @Nullable Scanner scanner;
    private int scannedBranch;
    private boolean done;

    Worker(List<Branch> branches, S sink, Resources resources, QueryMemory frames) {
        this.frames = frames;
        this.branches = branches;
        this.sink = sink;
        this.resources = resources;
    }

    S sink() {
        return sink;
    }

    void scan(int morsel, Morsels.Piece piece) {
        if (done) {
            return;
        }
        if (scanner == null || piece.branch() != scannedBranch) {
            scannedBranch = piece.branch();
            scanner = open(branches.get(scannedBranch));
        }
        try {
            scanner.scan(morsel, piece.rows());
        } catch (SinkIsFull e) {
            done = true;
        }
    }

    /** With a new frame, which lets go of the vectors of the branch before. */
    private Scanner open(Branch branch) {
        Frame frame = resources.newFrame(branch.maxRows(), frames);
        StatementContext statement = resources.statement();
        Sink head = batch -> {
            sink.push(batch);
            if (sink.isFull()) {
                throw new SinkIsFull();
            }
        };
        for (int i = branch.steps().size() - 1; i >= 0; i--) {
            head = branch.steps().get(i).open(frame, head, statement);
        }
        Sink first = head;
        return new Scanner(branch.scan().filters(), frame, batch -> {
            statement.checkCancelled();
            first.push(batch);
        });
    }
}
