from playwright.sync_api import expect

from tests.web.table.test_screens import AXE

SCREEN = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
_FLAWS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const flaws = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
    if (document.documentElement.scrollWidth > 360) flaws.push("scrolls sideways");
    for (const target of document.querySelectorAll("main :is(button, input)"))
        if (target.offsetWidth && Math.min(target.offsetWidth, target.offsetHeight) < 48)
            flaws.push(`small: ${target.outerHTML}`);
    return flaws;
}"""


class Phone:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error))

    def tap(self, *names, within=None):
        place = self.page.get_by_role("group", name=within, exact=True) if within else self.page
        for name in names:
            place.get_by_role("button", name=str(name), exact=True).tap()

    def hearts(self, *paid):
        """By seat, in the round that shows. None passes over a seat."""
        for seat, hearts in enumerate(paid):
            if hearts is not None:
                self.page.locator(".player").nth(seat).get_by_role("button", name=str(hearts)).tap()

    def retype(self, seat, total):
        self.page.locator(".totals input").nth(seat).tap()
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
