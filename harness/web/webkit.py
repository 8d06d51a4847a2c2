"""The system's own WebKit, which is Safari's engine, on a screen that nobody sees."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from harness.programs import require


@contextmanager
def webkit():
    driver, screen = require("WebKitWebDriver"), require("Xvfb")
    with ExitStack() as opened:
        command = [screen, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x800x24"]
        xvfb = opened.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        opened.callback(xvfb.terminate)
        environment = os.environ | {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # With no graphics card, that is much slower.
        }
        service = WebKitGTKService(driver, env=environment)
        yield opened.enter_context(WebKitGTK(WebKitGTKOptions(), service))
