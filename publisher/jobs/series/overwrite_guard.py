"""Two series in one folder would give their issues the same names."""

import json
from pathlib import Path

from publisher.batch.issue import Issue
from publisher.batch.ledger import Ledger
from publisher.errors import BitpressError
from publisher.jobs.series.printer import Files
from publisher.settings.series import SeriesSettings


def refuse_to_cover_another(
    series: SeriesSettings, ledger: Ledger, issue: Issue, files: Files
) -> None:
    """A manifest with none of this series' puzzles is another's, or that of a lost ledger."""
    for path in files:
        if path.name.endswith(".manifest.json") and (there := _puzzles_in(path)):
            ours = {listing.puzzle.grid.cells for listing in issue.listings}
            if there.isdisjoint(ours) and there.isdisjoint(grid.cells for grid in ledger.grids()):
                raise BitpressError(
                    f"{path} lists puzzles that {series.ledger_path} does not know, so {issue} "
                    "would overwrite another series' files. Give each series its own folder with "
                    "-o. If the recipe was renamed, set its ledger key to the old ledger's name; "
                    "to start afresh, remove the old files."
                )


def _puzzles_in(manifest: Path) -> set[str]:
    try:
        return {"".join(entry["rows"]) for entry in json.loads(manifest.read_bytes())["puzzles"]}
    except (OSError, ValueError, LookupError, TypeError):
        return set()
