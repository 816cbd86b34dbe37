"""A sheet's phrases, such as `Classify: …` and `2 iterations`, as named values. Every line keeps its number."""

import re

from byhand.lab import Method

from .cells import NUMBER, Line, is_number, lines_of, row_of

_ASKING = r"classify|predict|estimate|待[测分预判]\w{0,4}|请?预测\w{0,4}|请?判断\w{0,4}"
_NOUN = r"(?:case|point|sample|instance|example|record|row|day|data|input|value|message)"
_CASE = re.compile(
    rf"(?i)\s*(?:(?:{_ASKING})(?: [^:=,]{{1,40}}(?=:))?|(?:new|test|query|unseen|unknown) {_NOUN}|query|test|new"
    r"|(?:测试|新|未知)(?:样本|样例|实例|数据|点))(?: ?x\*?)? ?[:=]\s*(?P<value>\S.*)"
)
_SENTENCE = re.compile(
    rf"(?i)\s*(?:classify|predict|estimate) (?:[^:=,]{{0,40}}\b(?:for|when|at|if) )?"
    rf"(?:(?:the|a|this) (?:new )?{_NOUN} )?(?P<value>[^\s:=].*)"
)
_X = re.compile(rf"\s*[xX]\*? ?= ?(?P<value>{NUMBER}(?:/{NUMBER})?|\([^\W\d][^()]*\))\.?\s*")
_LEADING_X = re.compile(r"^[xX]\*?=(?=[(\[]|[^=]*$)")

_NUMERALS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "一": 1, "两": 2, "二": 2, "三": 3, "四": 4, "五": 5}
_HOW_MANY = rf"(\d+|{'|'.join(_NUMERALS)})"
_COUNTED = {
    "iterations": rf"{_HOW_MANY} (?:iteration|round|step|update)s?|(?:迭代|更新) ?{_HOW_MANY} ?[次轮步]"
    rf"|{_HOW_MANY} ?(?:[次轮步]迭代|轮)",
    "clusters": rf"{_HOW_MANY} clusters|[分聚][成为] ?{_HOW_MANY} ?个?[类簇]",
    "components": rf"{_HOW_MANY} components",
    "trees": rf"{_HOW_MANY} (?:tree|stump)s?|{_HOW_MANY} ?棵树",
    "folds": rf"{_HOW_MANY}[- ]folds?(?: cross[- ]validation| CV)?|{_HOW_MANY} ?折(?:交叉验证)?",
    "k": rf"{_HOW_MANY} (?:nearest )?neighbou?rs?",
}
_VERB = r"(?:(?:and|do|run|use|using|perform|take|for|with|after|apply) |请|进行|执行|使用|采用|用){0,2}"
_COUNTS = {
    name: re.compile(rf"(?i)(?:^|(?<=[,;])|(?= (?:for|with|using|and) )) ?{_VERB}(?:{phrase})\.?(?= ?(?:[,;]|$))")
    for name, phrase in _COUNTED.items()
}
_LAPLACE = re.compile(
    rf"(?i)^\s*{_VERB}(?:(?:laplac(?:e|ian)|add[- ](?:one|1)) (?:smoothing|correction)|拉普拉斯(?:平滑|修正))"
    r"(?:[,.]?\s*$|,? (?:with )?(?=\w+ ?=))"
)
_LEAVE_ONE_OUT = re.compile(
    rf"(?i)(?:^|(?<=[,;])) ?{_VERB}(?:leave[- ]one[- ]out|loo(?:cv)?|留一法?)(?: ?cross[- ]validation| CV|交叉验证)?"
    r"\.?(?= ?(?:[,;]|$))"
)
_SMOOTHING = re.compile(r"(?i)(?:α|λ|alpha|lambda|smoothing) ?=")


def reworded(text: str, method: Method, *, has_target: bool, takes_documents: bool) -> str:
    takes_case = any("new" in names for names in method.named.values())
    smoothing = "" if _SMOOTHING.search(text) else "smoothing = 1, "
    lines = text.split("\n")
    top = next((i for i, line in enumerate(lines) if line.strip()), 0)
    for i, line in enumerate(lines):
        is_heading = takes_case and line.rstrip().endswith(":") and _CASE.fullmatch(f"{line} ?")
        if is_heading and i > top and i + 1 < len(lines) and lines[i + 1].strip():
            lines[i : i + 2] = "", f"new: {lines[i + 1]}"
            continue
        found = _CASE.fullmatch(line)
        if not found and i > top:  # the first line may be a header
            found = _SENTENCE.fullmatch(line)
        if not found and has_target:
            found = _X.fullmatch(line)
        if takes_case and found and not _is_a_column(line, text):
            line = f"new: {found['value'] if takes_documents else _case_cells(found['value'])}"
        line = _LAPLACE.sub(smoothing, line)
        if "scheme" in method.named:
            line = _LEAVE_ONE_OUT.sub(" scheme = leave-one-out", line)
        lines[i] = line if takes_documents else _with_counts(line)
    return "\n".join(lines)


def _case_cells(value: str) -> str:
    """`wind = weak and hours (x) = 6` has the cells wind=weak and hours=6."""
    value = re.sub(r"(?<=[\w)]),? (?:and|with|using) (?=\w+ ?=)", ", ", value.strip().rstrip("."))
    value = _LEADING_X.sub("", re.sub(r"(?: \([^()]*\))? ?[:=] ?", "=", value))
    return f'"{value}"' if re.fullmatch(r'[^=,;()"]+ [^=,;()"]+=[^=,;()"]+', value) else value


def _is_a_column(line: str, text: str) -> bool:
    """As `Test: 1 2 3` is, over `Score: 4 5 6`."""
    if not re.fullmatch(r"(?i)\s*(?:test|estimate) ?[:=][^:=(]*", line):
        return False
    cells = row_of(Line(1, line)).cells
    rows = (row_of(other) for other in lines_of(text) if other.text != line)
    are_numbers = len(cells) > 2 and all(map(is_number, cells[1:]))
    return are_numbers and any(row.is_labelled and len(row.cells) == len(cells) for row in rows)


def _with_counts(line: str) -> str:
    """Only on a line of settings, since “3 rounds” may be a cell."""
    changed = line.strip()
    for name, phrase in _COUNTS.items():
        if found := phrase.search(changed):
            count = next(filter(None, found.groups())).lower()
            changed = f"{changed[: found.start()]}, {name} = {_NUMERALS.get(count, count)}{changed[found.end() :]}"
    is_after_a_case = line.startswith("new: ") and ") " in line
    is_settings = "=" in line or is_after_a_case or all("=" in part for part in changed.split(",") if part.strip())
    return changed.lstrip(", ") if is_settings and changed != line.strip() else line
