"""Browsers for tests: each visitor has a browser of their own, on an insecure origin."""

import asyncio
import os
import re
import warnings
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.support.clients import PATIENCE
from tests.support.servers import ROOT

HOST = "parlour.test"
"""Mapped to loopback. Unlike 127.0.0.1, it is as insecure as an address on a LAN."""
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
MAX_PAGE_BYTES = 150_000
AXE = ROOT / "node_modules/axe-core/axe.min.js"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.1",
]
PREFERENCES = {
    "network.dns.disabled": True,
    "network.dns.localDomains": HOST,
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}
"""Firefox's counterpart of `FLAGS`."""
OUTAGE = r"WebSocket connection to .* failed|net::ERR_(CONNECTION|EMPTY|INTERNET|SOCKET)"
"""What Chromium logs while a server is down."""
UNGUARDED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { --new-control-events: auto }");
    document.adoptedStyleSheets = [sheet];
}"""
"""Lets a control be pressed as soon as it appears. Playwright would wait half a second for each."""


class Driver:
    """Playwright leaves its event loop marked as running in this thread, which would stop asyncio
    tests and Django's ORM. So the mark is set only within `driving`, where the ORM overlooks it.
    """

    def __init__(self):
        self._playwright = sync_playwright().start()
        self._loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        expect.set_options(timeout=PATIENCE * 1000)

    def chromium(self, executable):
        with self.driving():
            return self._playwright.chromium.launch(executable_path=executable, args=FLAGS)

    def firefox(self, executable, preferences=PREFERENCES):
        """The channel drives an ordinary Firefox, over WebDriver BiDi."""
        with self.driving():
            return self._playwright.firefox.launch(
                channel="moz-firefox", executable_path=executable, firefox_user_prefs=preferences
            )

    @contextmanager
    def driving(self):
        def any_other_loop():
            if asyncio.get_running_loop() is self._loop:
                raise RuntimeError("no running event loop")

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("django.utils.asyncio.get_running_loop", any_other_loop)
            asyncio._set_running_loop(self._loop)
            try:
                yield
            finally:
                connections.close_all()  # Under a running loop, Django opens separate ones.
                asyncio._set_running_loop(None)

    def stop(self):
        asyncio._set_running_loop(self._loop)
        self._playwright.stop()
        asyncio._set_running_loop(None)


class Visitors:
    """Opens pages, and notes whatever they log as an error. A breach of the CSP is one."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._errors = []
        self._excuses = []

    def __call__(self, server, path="/", size=PHONE, host=HOST, guarded=False, **options):
        """A page in a new browser. `options` are those of Playwright's `new_context`.

        If `guarded`, controls that have just appeared ignore clicks, as they do for people.
        """
        defaults = {"base_url": f"http://{host}:{server.port}", "reduced_motion": "reduce"}
        context = self._browser.new_context(**defaults | {"locale": "en-GB"} | size | options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        if not guarded:
            context.add_init_script(UNGUARDED)
        context.on("console", self._note)
        context.on("weberror", lambda fault: self._errors.append(f"Uncaught {fault.error.stack}"))
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def excuse(self, *patterns):
        """Expects errors that match: `OUTAGE`, say, or "status of 409" for a refused request."""
        self._excuses += patterns

    def leave(self):
        """Closes every browser, and returns the errors that had no excuse."""
        errors = [e for e in self._errors if not any(re.search(p, e) for p in self._excuses)]
        for context in self._contexts:
            context.close()
        return errors

    def _note(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")


@contextmanager
def before_script(page, path, script):
    """Opens a page as on a slow connection: it is shown, and this script is yet to arrive."""
    held = []
    page.route(f"**/{script}*", lambda route: held.append(route))
    page.goto(path, wait_until="commit")
    yield
    assert held, f"The page never asked for {script}"
    for route in held:
        route.continue_()
    page.unroute_all()
    page.wait_for_load_state()


def run(page, module, script, argument=None):
    """Runs the body of an async function, with a shell module as `m` and the argument as `arg`."""
    imported = f"const m = await import('/static/parlour/{module}.js');"
    return page.evaluate(f"async (arg) => {{ {imported} {script} }}", argument)


def check(page, name):
    """Holds a screen to what every screen promises, in both themes.

    If PARLOUR_SCREENSHOTS names a folder, pictures of it at both sizes are saved there.
    """
    assert weight(page) < MAX_PAGE_BYTES
    overflow = page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
    assert overflow <= 0, f"{name} scrolls sideways by {overflow} px"
    if folder := os.environ.get("PARLOUR_SCREENSHOTS"):
        photograph(page, Path(folder) / name)
    for theme, rules in [("dark", ["color-contrast"]), ("light", None)]:
        page.emulate_media(color_scheme=theme)
        findings = axe_findings(page, rules)
        assert not findings, f"{name}, {theme}: {findings}"


def weight(page):
    """The bytes of the page and of every file that it has loaded, as they were sent."""
    return page.evaluate(
        """() => {
            const files = performance.getEntries().filter(
                (each) => each.entryType === "navigation" || /static|messages/.test(each.name));
            const sizes = new Map(files.map((each) => [each.name, each.encodedBodySize]));
            return [...sizes.values()].reduce((sum, size) => sum + size);
        }"""
    )


def axe_findings(page, rules=None):
    """The serious and critical ones."""
    if not AXE.exists():
        assert not os.environ.get("CI"), "axe-core is missing: run `npm ci`"
        warnings.warn("Accessibility is not checked until `npm ci` has run", stacklevel=1)
        return []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    options = {"resultTypes": ["violations"], "preload": False}
    options |= {"runOnly": rules} if rules else {}
    violations = page.evaluate("async (o) => (await axe.run(o)).violations", options)
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in {"serious", "critical"}
        for node in violation["nodes"]
    ]


def photograph(page, stem):
    """Saves `stem-phone-light.png` and its three siblings."""
    original = page.viewport_size
    whole = not page.locator("dialog[open]").count()
    for label, size in [("phone", PHONE), ("desktop", DESKTOP)]:
        page.set_viewport_size(size["viewport"])
        for theme in ["dark", "light"]:
            page.emulate_media(color_scheme=theme)
            page.screenshot(path=f"{stem}-{label}-{theme}.png", full_page=whole)
    page.set_viewport_size(original)
