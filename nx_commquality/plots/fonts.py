"""Write the user's names as they are: never as a formula, and in fonts that have their letters."""

from collections.abc import Iterable
from typing import Any
from unicodedata import name as character_name


def literal_text(texts: Iterable[str]) -> dict[str, Any]:
    """Return the properties of a matplotlib `Text` that shows any of these texts.

    The style's own fonts come first. matplotlib falls back, letter by letter, to those after them.
    """
    from matplotlib import rcParams
    from matplotlib.font_manager import FontProperties, findfont

    families = list(rcParams["font.family"])
    lacking = {letter for letter in "".join(texts) if not letter.isascii()}
    if lacking:
        lacking -= _held_by(findfont(FontProperties()), lacking)
    for font in _installed_fonts(lacking) if lacking else ():
        if held := _held_by(font.fname, lacking):
            families.append(font.name)
            if not (lacking := lacking - held):
                break
    return {"parse_math": False, "usetex": False, "fontfamily": families}


def _installed_fonts(letters: set[str]) -> list[Any]:
    """List the upright fonts, the plain ones and those of the letters' own region first."""
    from matplotlib.font_manager import fontManager

    # Chinese, Japanese and Korean fonts shape the characters that they share differently.
    scripts = {character_name(letter, "").partition(" ")[0] for letter in letters}
    region = "JP" if scripts & {"HIRAGANA", "KATAKANA"} else "KR" if "HANGUL" in scripts else "SC"

    def preference(font: Any) -> tuple[Any, ...]:
        words = font.name.split()
        is_plain = "Sans" in words and "Mono" not in words
        return font.weight not in (400, "normal"), not is_plain, region not in words, font.name

    return sorted(
        (
            font
            for font in fontManager.ttflist
            # A "Last Resort" font claims every letter, and draws a box for each.
            if font.style == "normal" and "lastresort" not in font.name.replace(" ", "").lower()
        ),
        key=preference,
    )


def _held_by(path: str, letters: set[str]) -> set[str]:
    from matplotlib.font_manager import get_font

    try:
        font = get_font(path)
    except OSError:  # matplotlib's list of fonts outlives those that were removed
        return set()
    return {letter for letter in letters if font.get_char_index(ord(letter))}
