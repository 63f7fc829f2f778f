import math
import time

from playwright.sync_api import expect

from tests.web.table.test_screens import AXE

SCREEN = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DOUBLE_TAP_MS, SAME_SPOT_PX = 500, 24
_FLAWS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const flaws = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
    if (document.documentElement.scrollWidth > 360) flaws.push("scrolls sideways");
    for (const target of document.querySelectorAll("main :is(button, input)"))
        if (target.offsetWidth && Math.min(target.offsetWidth, target.offsetHeight) < 48)
            flaws.push(`small: ${target.outerHTML}`);
    return flaws;
}"""


def _middle_of(control):
    control.evaluate("control => control.scrollIntoView({block: 'nearest'})")
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Phone:
    def __init__(self, page):
        self.page, self.errors, self._last_spot = page, [], (math.inf, math.inf)
        page.on("pageerror", lambda error: self.errors.append(error))

    def tap(self, *names, within=None):
        place = self.page.get_by_role("group", name=within, exact=True) if within else self.page
        for name in names:
            self.touch(place.get_by_role("button", name=str(name), exact=True))

    def touch(self, control):
        """Pauses before it taps the same spot again, as a person does who means it."""
        spot = _middle_of(control)
        if math.dist(spot, self._last_spot) <= SAME_SPOT_PX:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self._last_spot = spot
        control.tap()

    def double_tap(self, name):
        control = self.page.get_by_role("button", name=str(name), exact=True).first
        self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self._last_spot = x, y = _middle_of(control)
        # With their own times, so that a busy machine can't make two taps of them.
        send, now = self.page.context.new_cdp_session(self.page).send, time.time()
        for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
            touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
            send("Input.dispatchTouchEvent", touch | {"timestamp": now + step * 0.06})

    def hearts(self, *paid):
        """By seat, in the round that shows. None passes over a seat."""
        for seat, hearts in enumerate(paid):
            if hearts is not None:
                self.touch(self.page.locator(".player").nth(seat).get_by_role("button", name=str(hearts)))

    def retype(self, seat, total):
        self.touch(self.page.locator(".totals input").nth(seat))
        self.tap(total)

    def says(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def shows_totals(self, *totals):
        expect(self.page.locator("td.total")).to_have_text(list(map(str, totals)))

    def network(self, is_on):
        self.page.context.set_offline(not is_on)

    def look_again(self):
        """As on waking, which saves waiting for the next poll."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def flaws(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        return self.page.evaluate(_FLAWS)
