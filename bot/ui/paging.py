"""Lists that take several pages."""

from bot.locales import Words
from bot.ui.controls import Button, Control
from bot.ui.frame import Row


def page_number(number: int, pages: int, _: Words) -> str:
    return _("Page {number} of {pages}", number=number, pages=pages) if pages > 1 else ""


def paging(this_page: Control, pages: int, _: Words) -> tuple[Row, ...]:
    """Buttons for the pages on either side. The subject of `this_page` is its number."""

    def turn(label: str, number: int) -> Button:
        return Button(label, this_page._replace(subject=number), disabled=not 1 <= number <= pages)

    return ((turn(_("Previous"), this_page.subject - 1), turn(_("Next"), this_page.subject + 1)),) if pages > 1 else ()
