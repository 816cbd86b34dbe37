"""LaTeX for xelatex, with its pictures in a folder beside it."""

import re
from pathlib import Path
from string import Template
from unicodedata import normalize

import regex

from byhand.i18n import language
from byhand.lab import Panel

from ..solution import Solution
from . import pandoc
from .pandoc import Nodes
from .writer import Columns, Equation, Writer, continued

_CHINESE = r"\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef"
# The text font has Latin letters and punctuation. Symbols come from the math font, and the rest from the system.
_SYMBOL = r"(?![×÷±−¬])[\p{Sm}Α-Ωα-ωϑϕϵ‖′″ℓℝ𝐀-𝟿--\x00-\x7f]"
_NOT_IN_THE_FONT = regex.compile(
    rf"(?P<accented>\p{{L}}[\u0302-\u0304])|(?P<symbol>{_SYMBOL})|(?P<low>[₀-₉₊₋ᵢⱼₖₙₜₘₓ]+)|(?P<high>[⁰-⁹¹²³⁺⁻ⁿᵀ]+)"
    rf"|(?P<other>(?:(?!{_SYMBOL})[^\x00-\u017f–—‘’“”…•€−{_CHINESE}])+)",
    regex.V1,
)
_LONG_WORD = re.compile(r"[!-\u052f]{19,}")
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}


def latex_files(solution: Solution, name: str) -> dict[str, bytes]:
    """The source `name`.tex first, and then its pictures, each under its path."""
    from .pictures import png_of

    blocks, pictures = _Latex.whole(solution)
    title = pandoc.plain([_raw(r"\solutiontitle{"), *pandoc.words(solution.title), _raw("}")])
    body = pandoc.written([title, *blocks], "latex-smart").decode().replace("\r\n", "\n")
    folder = re.sub(r"[^\w-]+", "-", name) + "-pictures"
    has_chinese = language.get() == "zh" or regex.search(f"[{_CHINESE}]", body + folder)
    source = Template(Path(__file__).with_name("frame.tex").read_text("utf-8")).substitute(
        chinese="\\usepackage[scheme=plain]{ctex}\n" if has_chinese else "",
        folder=folder,
        body=_NOT_IN_THE_FONT.sub(_from_another_font, body),
    )
    files = {f"{folder}/{number}.png": png_of(panel) for number, panel in enumerate(pictures, 1)}
    return {f"{name}.tex": source.encode()} | files


class _Latex(Writer):
    def words(self, text: str) -> Nodes:
        """TeX would never break a long name. Pandoc writes a space of no width as a place to break."""
        return pandoc.words(_LONG_WORD.sub(lambda word: "\u200b".join(regex.findall(r"\X{1,8}", word[0])), text))

    def equations(self, equations: list[Equation], columns: Columns) -> Nodes:
        shares = "".join(f"{{{share:.3f}}}" for share in (columns.label, columns.name, columns.rest))
        inlines = [_raw(rf"\begin{{working}}{shares}" + "\n")]
        for label, name, rows in equations:
            if label:
                command, end = (r"\named{", "}") if columns.label else (r"\namedabove{", "}\n")
                inlines += [_raw(command), *self.words(label), _raw(end)]
            rest = " \\newline\n    ".join(f"${continued(row)}$" for row in rows)
            inlines.append(_raw(f" & {f'${name}$' if name else ''} & {rest} \\nextline\n"))
        return [pandoc.plain([*inlines, _raw(r"\end{working}")])]

    def table(self, title: str, header: list[Nodes], rows: list[list[Nodes]], shares: list[float]) -> Nodes:
        def row(cells: list[Nodes]) -> Nodes:
            parted = [inline for cell in cells for inline in (_raw(" & "), *cell[0]["c"])][1:]
            return [_raw(r"\relax "), *parted, _raw(" \\tabularnewline\n")]  # or a * would be read as part of the break

        columns = "".join(f"C{{{share:.3f}}}" for share in shares)
        caption = [_raw(r"\tabletitle{"), *self.words(title), _raw("}\n")] if title else []
        head = [_raw(rf"\begin{{entries}}{{{columns}}}" + "\n\\toprule\n"), *row(header), _raw("\\midrule\\endhead\n")]
        room = _raw("\\addlinespace[3pt]\n" if r"\frac" in str(rows) else "")  # or fractions touch those below
        body = [inline for cells in rows for inline in (room, *row(cells))][1:]
        return [pandoc.plain([*caption, *head, *body, _raw("\\bottomrule\n\\end{entries}")])]

    def cell_of_math(self, rows: list[str], has_won: bool) -> Nodes:
        latex = r" \newline ".join(f"${continued(row)}$" for row in rows if row)
        return self.cell_of_text([_raw(latex)], has_won)

    def cell_of_text(self, text: Nodes, has_won: bool) -> Nodes:
        return [pandoc.plain([_raw(r"\won "), *text] if has_won else text)]

    def picture(self, panel: Panel) -> Nodes:
        return [pandoc.plain([_raw(rf"\steppicture{{{len(self.pictures)}}}")])]


def _raw(latex: str) -> pandoc.Node:
    """Never for users' text, unless `Latex.text` has escaped it."""
    return pandoc.node("RawInline", ["latex", latex])


def _from_another_font(found: re.Match[str]) -> str:
    text = found[0]
    if found["accented"]:
        return rf"\ensuremath{{\{_ACCENTS[text[1]]}{{{text[0]}}}}}"
    if found["symbol"]:
        return rf"\ensuremath{{{text}}}"
    if found["other"]:
        return rf"\foreign{{{text}}}"
    return rf"\ensuremath{{{{}}{'_' if found['low'] else '^'}{{{normalize('NFKC', text)}}}}}"
