"""One whole job in Firefox: a class's sheets, from an empty folder to the download."""

import time

from printed import texts
from studio.running import forked
from studio.user import puzzles_on

PATIENCE_SECONDS = 60


def test_a_class_set(firefox, tmp_path):
    def find(path):
        return firefox.find_element("xpath", path)

    firefox.timeout.implicit = PATIENCE_SECONDS
    (downloads := tmp_path / "downloads").mkdir()
    where = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    firefox.set_prefs(where | {"pdfjs.disabled": True})
    with forked(tmp_path / "work") as studio:
        firefox.navigate(studio.address)
        find("//button[contains(., 'Worksheets for a class')]").click()
        find("//dialog//input").send_keys("7B")
        find("//dialog//button[. = 'Start']").click()
        find("//textarea[@aria-label = 'Names to add']").send_keys("Ann Lee\nBo Ray")
        find("//button[. = 'Add these names']").click()
        find("//input[@aria-label = 'Pupil 2']").send_keys("mond")
        find("//img[@alt = 'Page 1']")
        find("//button[. = 'Make the sheets']").click()
        find("//*[contains(., 'is ready to print')]")
        pdf, deadline = downloads / "7b-set-1.pdf", time.monotonic() + PATIENCE_SECONDS
        while not (pdf.exists() and pdf.read_bytes().rstrip().endswith(b"%%EOF")):
            assert time.monotonic() < deadline, "Firefox saved nothing"
            time.sleep(0.1)
    assert "Ann Lee" in texts(pdf)[0] and "Bo Raymond" in texts(pdf)[1]
    assert len(puzzles_on(pdf, studio.folder / "output/7b/7b-set-1.manifest.json")) == 8
