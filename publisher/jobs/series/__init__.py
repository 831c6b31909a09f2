"""A series: fixing issues in the ledger, writing them, and looking them up."""
