"""Takes a picture of every screen on a small phone: `python -m tools.browser_screens FOLDER`."""

import sys
from pathlib import Path
from unittest.mock import patch

from companion.web.address import Site
from companion.words.translator import LANGUAGES
from harness.web.chromium import chromium, open_page
from harness.web.screens import SETTINGS, SIZES, screens
from harness.web.served import Served


def main(folder):
    with chromium() as browser, patch.object(Site, "on_network", True):  # Still on loopback.
        for language in LANGUAGES:
            with Served(SETTINGS, language=language) as served:
                page = open_page(browser, served.resume().link)
                for number, name in enumerate(screens(served, page)):
                    page.evaluate("document.fonts.ready")
                    for size in SIZES:
                        page.set_viewport_size(size)
                        file = f"{language}-{size['width']}-{number:02} {name}.png"
                        page.screenshot(path=folder / file)
                page.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
