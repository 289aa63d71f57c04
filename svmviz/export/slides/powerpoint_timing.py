"""What each click does on a slide, as PowerPoint writes Appear and Play."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

_AT_ONCE = '<p:stCondLst><p:cond delay="0"/></p:stCondLst>'
_WHEN_ASKED = '<p:stCondLst><p:cond delay="indefinite"/></p:stCondLst>'


class Appearing(NamedTuple):
    shape: int
    is_text: bool = True  # as a table is not


class Playing(NamedTuple):
    shape: int
    milliseconds: int


def timing(clicks: Sequence[Sequence[Appearing]], videos: Sequence[Playing]) -> str:
    """The videos start together, at a click of their own after the others."""
    ids = count(3)  # after the root and the main sequence
    steps = [_click(effects, ids) for effects in clicks] + ([_click(videos, ids)] if videos else [])
    on_slide = 'delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>'
    main = (
        '<p:seq concurrent="1" nextAc="seek"><p:cTn id="2" dur="indefinite" nodeType="mainSeq">'
        f"<p:childTnLst>{''.join(steps)}</p:childTnLst></p:cTn>"
        f'<p:prevCondLst><p:cond evt="onPrev" {on_slide}</p:prevCondLst>'
        f'<p:nextCondLst><p:cond evt="onNext" {on_slide}</p:nextCondLst></p:seq>'
    )
    players = "".join(
        f'<p:video><p:cMediaNode vol="80000"><p:cTn id="{next(ids)}" fill="hold" display="0">'
        f"{_WHEN_ASKED}</p:cTn>{_target(video.shape)}</p:cMediaNode></p:video>"
        for video in videos
    )
    root = _group(1, 'dur="indefinite" restart="never" nodeType="tmRoot"', "", main + players)
    builds = "".join(
        f'<p:bldP spid="{shape}" grpId="0" animBg="1"/>'
        for click in clicks
        for shape, is_text in click
        if is_text
    )
    builds = f"<p:bldLst>{builds}</p:bldLst>" if builds else ""
    return f"<p:timing><p:tnLst>{root}</p:tnLst>{builds}</p:timing>"


def _target(shape: int) -> str:
    return f'<p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>'


def _group(number: int, attributes: str, start: str, children: str) -> str:
    inside = f"{start}<p:childTnLst>{children}</p:childTnLst>"
    return f'<p:par><p:cTn id="{number}" {attributes}>{inside}</p:cTn></p:par>'


def _click(effects: Sequence[Appearing | Playing], ids: Iterator[int]) -> str:
    outer, inner = next(ids), next(ids)
    together = "".join(
        _effect(effect, "withEffect" if index else "clickEffect", ids)
        for index, effect in enumerate(effects)
    )
    return _group(
        outer, 'fill="hold"', _WHEN_ASKED, _group(inner, 'fill="hold"', _AT_ONCE, together)
    )


def _effect(effect: Appearing | Playing, trigger: str, ids: Iterator[int]) -> str:
    number, target = next(ids), _target(effect.shape)
    if isinstance(effect, Playing):
        kind, build = "mediacall", ""
        action = (
            f'<p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr><p:cTn id="{next(ids)}" '
            f'dur="{effect.milliseconds}" fill="hold"/>{target}</p:cBhvr></p:cmd>'
        )
    else:
        kind, build = "entr", ' grpId="0"' if effect.is_text else ""
        action = (
            f'<p:set><p:cBhvr><p:cTn id="{next(ids)}" dur="1" fill="hold">{_AT_ONCE}</p:cTn>'
            f"{target}<p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>"
            '</p:cBhvr><p:to><p:strVal val="visible"/></p:to></p:set>'
        )
    preset = f'presetID="1" presetClass="{kind}" presetSubtype="0"'
    return _group(number, f'{preset} fill="hold"{build} nodeType="{trigger}"', _AT_ONCE, action)
