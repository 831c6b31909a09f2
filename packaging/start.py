"""The start of both programs in a download: `bitpress`, and `bitpress-studio` to double-click."""

import os
import sys

by_double_click = "bitpress-studio" in sys.executable.rpartition(os.sep)[2]

if by_double_click or sys.argv[1:2] == ["studio"]:
    import subprocess
    from functools import partialmethod

    # The browser and the file manager must get neither our libraries nor our font settings.
    ours = ("_PYI_", "LD_LIBRARY_PATH", "TCL_LIBRARY", "TK_LIBRARY")
    outside = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        outside["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH_ORIG"]
    subprocess.Popen.__init__ = partialmethod(subprocess.Popen.__init__, env=outside)

os.environ["FONTCONFIG_FILE"] = f"{sys._MEIPASS}{os.sep}fonts.conf"

if not by_double_click:
    from publisher.cli import main

    main()
elif sys.platform == "darwin" and "detached" not in sys.argv:
    # macOS starts no app that is still running, so a second double click would do nothing.
    subprocess.Popen([sys.executable, "detached"], start_new_session=True)
else:
    from publisher.desktop.launcher import main

    main()
