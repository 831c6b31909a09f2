"""Pages to PDF: typeset, paint, merge, proof, and what printers require."""
