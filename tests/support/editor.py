"""Work on a coding exercise in the page."""

from playwright.sync_api import expect


class Box:
    """One exercise, as a learner uses it."""

    def __init__(self, page, name):
        self.page, self.root = page, page.locator(f"[data-exercise={name}]")
        self.editor, self.result = self.root.get_by_role("textbox"), self.root.get_by_role("status")
        self.root.evaluate("root => root.scrollIntoView({behavior: 'instant'})")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def write(self, code):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def check(self, code, state):
        self.write(code)
        self.editor.press("ControlOrMeta+Enter")
        self.reaches(state)
        return self.result

    def has_printed(self):
        expect(self.result).to_contain_text("Your code printed")

    def reaches(self, state):
        expect(self.root).to_have_attribute("data-state", state)
