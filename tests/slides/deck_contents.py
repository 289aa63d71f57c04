"""What a deck holds, laid open for tests."""

import re

from svmviz.export.slides.deck import Equation, Paragraph, Table

# All of them come with LaTeX, amsmath or amssymb, and MathML and Office math have each.
COMMANDS = re.compile(
    r"""\\( [,;|] | quad | text | math(cal|rm) | [dt]?frac | sqrt | sum | big | left | right | tilde
    | min|max|exp|ln|log|tanh | cdots? | ldots | times | pm | le|ge|ne|approx|in|to | infty
    | partial | nabla | ell | [lr](floor|vert) | (up|down|Right)arrow | Delta
    | alpha|beta|gamma|delta|varepsilon|zeta|eta|lambda|mu|nu|xi|rho|tau|varphi|psi )""",
    re.VERBOSE,
)


def words(text):
    return "".join(span.words for span in text)


def blocks(slide, kind=object):
    return [block for item in slide.items for block in item.blocks if isinstance(block, kind)]


def said(slide):
    return " ".join(words(paragraph.text) for paragraph in blocks(slide, Paragraph))


def notes(slide):
    paragraphs = [*slide.prose, *(each for item in slide.items for each in item.prose)]
    return " ".join(map(words, paragraphs))


def spans(slide):
    texts = [slide.title, *slide.prose, *(figure.caption for figure in slide.figures)]
    texts += [each for item in slide.items for each in item.prose]
    texts += [paragraph.text for paragraph in blocks(slide, Paragraph)]
    texts += [heading for table in blocks(slide, Table) for heading in table.headings]
    return [span for text in texts for span in text]


def formulas(slides):
    """All their LaTeX."""
    inline = {span.words for slide in slides for span in spans(slide) if span.style == "math"}
    shown = (piece for slide in slides for each in blocks(slide, Equation) for piece in each.pieces)
    return inline | {f"{piece.operator} {piece.latex}".strip() for piece in shown}


def unknown_commands(latex):
    return [
        each for each in re.findall(r"\\(?:[A-Za-z]+|.)", latex) if not COMMANDS.fullmatch(each)
    ]


def drawn(figure, **named):
    """The traces of a figure that have these attributes."""
    return [t for t in figure.plot["data"] if all(t.get(k) == v for k, v in named.items())]
