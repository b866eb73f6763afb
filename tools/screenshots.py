"""Take the README's pictures, of real matches on a site of its own.

python -m tools.screenshots

It needs the tests' packages, `chromium` and `pngquant`.
"""

import base64
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.boards import start
from tests.support.browser import DESKTOP, PHONE, wait_until_live
from tests.support.sites import Site

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
MOST_BYTES = 250_000
GAP = 16
SHARPNESS = 1.5  # device pixels to a pixel of the page

# A game, its players with the viewer first, and the moment to show.
PEGGING = (
    "cribbage",
    ["Ada", "Basil"],
    "state.deal > 4 and len(state.plays) == 3 and 0 in choices",
)
PHONES = [
    ("cribbage", ["Cleo", "Dev"], "state.deal > 3 and len(state.plays) == 2 and 0 in choices"),
    (
        "mahe",
        ["Edie", "Finn", "Gita", "Hugo"],
        "len(state.pile) < 15 and state.phase == 'decide' and state.turn and 0 in choices",
    ),
    (
        "beggar-my-neighbour",
        ["Iris", "Jun", "Kofi"],
        "state.tricks > 4 and 0 in choices and state.debt == 3 and 2 < len(state.centre) < 6",
    ),
]


def program(name):
    if path := shutil.which(name):
        return path
    raise SystemExit(f"This needs {name}. On Debian: apt-get install {name}")


def photograph(browser, site, size, game, names, until):
    cookies = site.cookies(names[0])
    site.run("Player.objects.update(show_tips=False)")
    url = start(site, game, names, until)
    page = browser.new_page(viewport=size, device_scale_factor=SHARPNESS, reduced_motion="reduce")
    page.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies.items()])
    page.goto(site.url + url)
    wait_until_live(page)
    page.wait_for_selector("#table:not(.telling)")
    return page.screenshot()


def side_by_side(browser, pictures):
    width = len(pictures) * (PHONE["width"] + GAP) - GAP
    page = browser.new_page(viewport=PHONE | {"width": width}, device_scale_factor=SHARPNESS)
    style = "height: 100vh; border-radius: 16px; outline: 1px solid #33221a; outline-offset: -1px"
    sources = (f"data:image/png;base64,{base64.b64encode(png).decode()}" for png in pictures)
    images = "".join(f'<img src="{source}" style="{style}">' for source in sources)
    page.set_content(f'<body style="display: flex; gap: {GAP}px; margin: 0">{images}</body>')
    return page.screenshot(omit_background=True)


def save(name, png):
    png = subprocess.check_output([program("pngquant"), "--speed=1", "--strip", "-"], input=png)
    if len(png) > MOST_BYTES:
        raise SystemExit(f"{name} would take {len(png):,} bytes, which is over {MOST_BYTES:,}.")
    PICTURES.mkdir(exist_ok=True)
    (PICTURES / name).write_bytes(png)
    print(f"{name}: {len(png):,} bytes")


def main():
    chromium = program("chromium")
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder).with_tables() as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        save("cribbage.png", photograph(browser, site, DESKTOP, *PEGGING))
        phones = [photograph(browser, site, PHONE, *moment) for moment in PHONES]
        save("phones.png", side_by_side(browser, phones))


if __name__ == "__main__":
    main()
