"""Many puzzles: seeds, threads, no repeats, the series ledger."""
