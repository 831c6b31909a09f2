"""Keys that several recipes share."""

from publisher.settings.kinds import Existing
from publisher.settings.model import Settings, setting


class Extending(Settings, group="Look"):
    extends: Existing | None = setting(
        None,
        "A file of shared keys, such as your house style. What is set here beats them.",
        label="House style file",
    )
