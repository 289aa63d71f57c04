"""The gallery of edge cases."""

from svmviz.content import text
from svmviz.practice.gallery import CASES, case
from svmviz.ui import shell


def show_gallery() -> None:
    shell.open_page("gallery")
    shell.keep_address("gallery")
    page = shell.titled("gallery", text("gallery.intro"))
    names = list(CASES)
    for start in range(0, len(names), 3):
        for name, column in zip(
            names[start : start + 3], page.columns(3, border=True), strict=True
        ):
            is_chosen = column.button(text(f"gallery.title.{name}"), width="stretch")
            column.markdown(text(f"gallery.notice.{name}"))
            if is_chosen:
                shell.desk().send_on(name)
                shell.open_lab(case(name).step, case(name).phase)
