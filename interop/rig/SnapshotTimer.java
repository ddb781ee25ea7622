import dev.reins.changes.Ledger;
import dev.reins.changes.LedgerOptions;
import dev.reins.changes.SnapshotProgress;
import dev.reins.changes.ToolSpan;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Scanner;

/** For the snapshots script: takes STORE WORKSPACE SHARED, and answers each step on stdin with its seconds and a count of files. */
public final class SnapshotTimer {
    public static void main(String[] args) {
        LedgerOptions options = new LedgerOptions(
                LedgerOptions.Purpose.UNDO,
                List.of(),
                20L << 20,
                64L << 20,
                List.of(),
                Path.of(args[2]),
                System.getenv(),
                Clock.systemUTC());
        try (Ledger ledger = Ledger.open(Path.of(args[0]), Path.of(args[1]), options)) {
            int turn = ledger.turns().size();
            System.out.println("ready");
            for (Scanner steps = new Scanner(System.in); steps.hasNext(); ) {
                String step = steps.next();
                int[] files = {0};
                SnapshotProgress progress = (done, total) -> files[0] = done;
                long start = System.nanoTime();
                switch (step) {
                    case "prepare" -> ledger.prepare(progress);
                    case "checkout" -> Ledger.noteCheckout(Path.of(args[1]), options);
                    case "begin" -> {
                        ledger.beginTurn(++turn, progress);
                        ledger.toolRan("command", List.of(new ToolSpan(null, Instant.now(), null, true, false)));
                    }
                    case "end" -> files[0] = ledger.endTurn().files().size();
                    default -> throw new IllegalArgumentException(step);
                }
                System.out.println((System.nanoTime() - start) / 1e9 + " " + files[0]);
            }
        }
    }
}
