"""Starts Chromium, Firefox or WebKit under Selenium, able to reach 127.0.0.1 and nothing else."""

import contextlib
import os
import shutil
import socket
import subprocess

from selenium import webdriver

from svmviz.export.browser import FLAGS
from tests.harness import PROJECTOR

HERE = "127.0.0.1"
# The browsers' own errands. The proxy would stop them too, but they are better never begun.
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


class NotInstalled(Exception):
    pass


def _program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise NotInstalled(f"{' or '.join(names)} is not on the PATH")


def _chromium(proxy_port, _stack):
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "google-chrome")
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    proxy = f"--proxy-server={HERE}:{proxy_port}"
    for flag in (*FLAGS, *QUIET_CHROMIUM, *as_root, "--headless", proxy):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def _firefox(proxy_port, stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    driver = _program("geckodriver")
    proxy = {"type": 1, "http": HERE, "http_port": proxy_port, "ssl": HERE, "ssl_port": proxy_port}
    for name, value in (
        QUIET_FIREFOX | {f"network.proxy.{k}": v for k, v in proxy.items()}
    ).items():
        options.set_preference(name, value)
    # Without this, a released Firefox ignores services.settings.server.
    env = stack.enter_context(_screen()) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=env))


def _webkit(proxy_port, stack):
    driver = _program("WebKitWebDriver")
    env = stack.enter_context(_screen())
    options = webdriver.WebKitGTKOptions()
    proxy = f"{HERE}:{proxy_port}"
    options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy, "noProxy": [HERE]})
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env))


@contextlib.contextmanager
def _screen():
    """Yields the environment for it. WebKitGTK has no headless mode, and Firefox's has no WebGL."""
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield os.environ | {"DISPLAY": f":{int(xvfb.stdout.readline())}", "GDK_BACKEND": "x11"}
        finally:
            xvfb.terminate()


ENGINES = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}


@contextlib.contextmanager
def browser(engine):
    """With a new profile, and a page of a projector's size."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")  # for Selenium Manager
    with contextlib.ExitStack() as stack:
        proxy = stack.enter_context(socket.socket())
        proxy.bind((HERE, 0))  # ours, and never listening, so every connection is refused
        driver = stack.enter_context(ENGINES[engine](proxy.getsockname()[1], stack))
        frame = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        driver.set_window_size(PROJECTOR["width"] + frame[0], PROJECTOR["height"] + frame[1])
        yield driver
