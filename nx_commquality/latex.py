"""Write users' text into LaTeX so that it stays text."""

import unicodedata

_SPECIAL = {character: f"\\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    # At the start of a row these would be read as arguments of the line break.
    "[": "{[}",
    "*": "{*}",
    "±": r"$\pm$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "−": "$-$",
}
_GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
}
_SPECIAL |= {
    letter: f"$\\{name.title() if letter.isupper() else name}$" for letter, name in _GREEK.items()
}
_TABLE = str.maketrans(_SPECIAL | {chr(code): " " for code in [*range(32), 127]})


def escape(value: object) -> str:
    """Escape text. Latin and Greek letters compile with pdfLaTeX; other scripts need XeLaTeX."""
    return unicodedata.normalize("NFC", str(value)).translate(_TABLE).replace("--", "-{}-")
