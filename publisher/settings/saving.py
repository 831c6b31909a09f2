"""What every job that writes files takes."""

from publisher.settings.model import PER_RUN, Settings, setting


class SavingSettings(Settings):
    force: bool = setting(
        False,
        "Replace earlier files without keeping a copy. Ledgers and inputs are never replaced.",
        doors=PER_RUN,
    )
