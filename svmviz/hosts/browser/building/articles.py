"""The pages that are only read, as HTML."""

import html
from typing import Any

from svmviz.content import page, text, worded
from svmviz.course.contents import NAMES
from svmviz.course.prose import prose, to_html
from svmviz.exercises.gallery import CASES
from svmviz.exercises.gallery_pictures import picture
from svmviz.figures.theme import THEMES
from svmviz.player.markup import rich

START = "start"  # the front page
NOTICES = "third-party-notices.txt"


def article(name: str, language: str) -> dict[str, Any]:
    """As `Article` in static/site.d.ts."""
    figures = {
        theme: {f"picture-{case}": picture(case, theme, language).to_dict() for case in CASES}
        for theme in THEMES
        if name == "gallery"
    }
    return {"html": article_html(name, language), "figures": figures}


def article_html(name: str, language: str) -> str:
    def words(key: str) -> str:
        return rich(text(key, language))

    if name in ("guide", "notation"):
        return worded(to_html(page(name, language)), language)
    if name == START:
        return _front_page(language)
    heading = f"<h1>{words(f'page.{name}')}</h1>"
    if name != "gallery":
        return f"{heading}<p>{words('site.needs_the_app')}</p>"
    cards = "".join(
        _card(
            f"../lab/?case={case}",
            words(f"gallery.title.{case}"),
            f"<p>{words(f'gallery.notice.{case}')}</p>",
            f'<div class="site-picture" id="picture-{case}" aria-hidden="true"></div>',
        )
        for case in CASES
    )
    return f'{heading}<p>{words("gallery.intro")}</p><div class="site-cards">{cards}</div>'


def _front_page(language: str) -> str:
    def words(key: str) -> str:
        return rich(text(key, language))

    doors = "".join(
        _card(f"./{name}/", words(f"page.{name}"), f"<p>{words(f'site.about.{name}')}</p>")
        for name in ("lab", "gallery")
    )
    lessons = "".join(
        _card(f"./{name}/", html.escape(numbered(name, language)), prose(name, language).question)
        for name in NAMES
    )
    return (
        f'<h1>svmviz</h1><p>{words("site.welcome")}</p><div class="site-cards">{doors}</div>'
        f'<h2>{words("page.course")}</h2><div class="site-cards">{lessons}</div>'
        f'<p>{words("site.privacy")} <a href="{NOTICES}" data-file>{words("site.notices")}</a></p>'
    )


def numbered(lesson: str, language: str) -> str:
    name = text(f"page.{lesson}", language)
    return text("page.numbered", language, number=NAMES.index(lesson) + 1, name=name)


def _card(address: str, title: str, about: str, above: str = "") -> str:
    return f'<div>{above}<a href="{address}">{title}</a>{about}</div>'
