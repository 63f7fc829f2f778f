"""A page's forms as a browser would send them, for tests that need no browser."""

from html.parser import HTMLParser


class Page(HTMLParser):
    """Stays as it was loaded, however long it is left open."""

    def __init__(self, client, address, response=None):
        super().__init__()
        self.client, self.response = client, response or client.get(address, follow=True)
        self.address = (self.response.redirect_chain or [(address,)])[-1][0].removeprefix("http://testserver")
        self.text, self.forms, self._open = self.response.text, [], None
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if tag == "form":
            self.forms.append({"action": given.get("action", self.address), "values": {}, "words": ""})
        elif tag == "input" and name and (kind not in ("checkbox", "radio") or "checked" in given):
            self.forms[-1]["values"].setdefault(name, []).append(
                given.get("value", "on" if kind == "checkbox" else "")
            )
        elif tag == "option" and ("selected" in given or self._open not in self.forms[-1]["values"]):
            self.forms[-1]["values"][self._open] = [given["value"]]
        elif tag in ("select", "textarea", "button"):
            self._open = name if tag == "select" else (tag, name)

    def handle_endtag(self, tag):
        if tag in ("select", "textarea", "button"):
            self._open = None

    def handle_data(self, text):
        if isinstance(self._open, tuple) and self.forms:
            tag, name = self._open
            if tag == "button":
                self.forms[-1]["words"] += f"[{text}]"
            else:
                self.forms[-1]["values"][name] = [text.lstrip("\n")]

    def form(self, button):
        return next(form for form in self.forms if f"[{button}]" in form["words"])

    def value(self, name, button="Save"):
        return self.form(button)["values"].get(name, [""])[0]

    def press(self, button, **typed):
        """The page that follows."""
        form = self.form(button)
        headers = {"Referer": f"http://testserver{self.address}"}
        response = self.client.post(form["action"], form["values"] | typed, follow=True, headers=headers)
        return Page(self.client, form["action"], response)
