"""Some of Pyphen's dictionaries are GPL-only. These are not, and come with their terms."""

from PyInstaller.utils.hooks import collect_data_files

LANGUAGES = ["de", "en", "es", "fr"]

datas = collect_data_files("pyphen", includes=[f"**/*hyph_{code}[._]*" for code in LANGUAGES])
module_collection_mode = "pyc"  # the LGPL asks that a user can replace it
