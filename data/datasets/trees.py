"""The textbooks' tables for decision trees, in English, and a small generator for worksheets."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset

_LOAN = """
age     job  house  credit     loan
young   no   no     fair       refused
young   no   no     good       refused
young   yes  no     good       granted
young   yes  yes    fair       granted
young   no   no     fair       refused
middle  no   no     fair       refused
middle  no   no     good       refused
middle  yes  yes    good       granted
middle  no   yes    excellent  granted
middle  no   yes    excellent  granted
old     no   yes    excellent  granted
old     no   yes    good       granted
old     yes  no     good       granted
old     yes  no     excellent  granted
old     no   no     fair       refused
"""

_WATERMELON = """
colour  root    sound    texture  navel    touch  density  sugar  melon
green   curled  muffled  clear    hollow   hard   0.697    0.460  good
dark    curled  dull     clear    hollow   hard   0.774    0.376  good
dark    curled  muffled  clear    hollow   hard   0.634    0.264  good
green   curled  dull     clear    hollow   hard   0.608    0.318  good
pale    curled  muffled  clear    hollow   hard   0.556    0.215  good
green   bent    muffled  clear    shallow  soft   0.403    0.237  good
dark    bent    muffled  faint    shallow  soft   0.481    0.149  good
dark    bent    muffled  clear    shallow  hard   0.437    0.211  good
dark    bent    dull     faint    shallow  hard   0.666    0.091  poor
green   stiff   crisp    clear    flat     soft   0.243    0.267  poor
pale    stiff   crisp    blurred  flat     hard   0.245    0.057  poor
pale    curled  muffled  blurred  flat     soft   0.343    0.099  poor
green   bent    muffled  faint    hollow   hard   0.639    0.161  poor
pale    bent    dull     faint    hollow   hard   0.657    0.198  poor
dark    bent    muffled  clear    shallow  soft   0.360    0.370  poor
pale    curled  muffled  blurred  flat     hard   0.593    0.042  poor
green   curled  dull     faint    shallow  hard   0.719    0.103  poor
"""
# The cells that are blank in the table with missing values, as rows counted from 1.
_BLANKS = {
    "colour": (1, 5, 13),
    "root": (9, 17),
    "sound": (3, 12),
    "texture": (8, 10),
    "navel": (6, 15),
    "touch": (2, 11),
}

_PLAY_TENNIS = """
outlook   temperature  humidity  windy  play
sunny     hot          high      false  no
sunny     hot          high      true   no
overcast  hot          high      false  yes
rainy     mild         high      false  yes
rainy     cool         normal    false  yes
rainy     cool         normal    true   no
overcast  cool         normal    true   yes
sunny     mild         high      false  no
sunny     cool         normal    false  yes
rainy     mild         normal    false  yes
sunny     mild         normal    true   yes
overcast  mild         high      true   yes
overcast  hot          normal    false  yes
rainy     mild         high      true   no
"""

# The words that the Chinese books print.
_LOAN_WORDS = {
    "age": "年龄", "young": "青年", "middle": "中年", "old": "老年",
    "job": "有工作", "house": "有自己的房子", "yes": "是", "no": "否",
    "credit": "信贷情况", "fair": "一般", "good": "好", "excellent": "非常好",
    "loan": "类别", "granted": "是", "refused": "否",
}  # fmt: skip
_WATERMELON_WORDS = {
    "colour": "色泽", "green": "青绿", "dark": "乌黑", "pale": "浅白",
    "root": "根蒂", "curled": "蜷缩", "bent": "稍蜷", "stiff": "硬挺",
    "sound": "敲声", "muffled": "浊响", "dull": "沉闷", "crisp": "清脆",
    "texture": "纹理", "clear": "清晰", "faint": "稍糊", "blurred": "模糊",
    "navel": "脐部", "hollow": "凹陷", "shallow": "稍凹", "flat": "平坦",
    "touch": "触感", "hard": "硬滑", "soft": "软粘",
    "ID": "编号", "density": "密度", "sugar": "含糖率", "melon": "西瓜", "good": "好瓜", "poor": "坏瓜",
}  # fmt: skip


def _typed(text: str) -> pd.DataFrame:
    header, *rows = (line.split() for line in text.strip().splitlines())
    return pd.DataFrame(rows, columns=header)


def _measured_watermelon() -> pd.DataFrame:
    return _typed(_WATERMELON).astype({"density": float, "sugar": float})


def _watermelon() -> pd.DataFrame:
    return _typed(_WATERMELON).drop(columns=["density", "sugar"])


def _numbered_watermelon() -> pd.DataFrame:
    table = _watermelon()
    table.insert(0, "ID", [f"#{row:02}" for row in range(1, len(table) + 1)])
    return table


def _gappy_watermelon() -> pd.DataFrame:
    table = _watermelon()
    return table.assign(**{name: table[name].mask((table.index + 1).isin(rows)) for name, rows in _BLANKS.items()})


def _paper_table(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """Each column takes its values about equally often, and the half of the rows with the best score say yes."""
    columns = {"sky": ["sun", "cloud", "rain"], "wind": ["calm", "strong"], "day": ["weekday", "weekend"]}
    codes = np.column_stack([rng.permutation(n) % len(levels) for levels in columns.values()])
    score = rng.normal(codes @ rng.permutation([1.0, 1.5, 2.0]), 3 * noise)
    table = pd.DataFrame({name: np.take(levels, codes[:, j]) for j, (name, levels) in enumerate(columns.items())})
    return table.assign(walk=np.where(score.argsort().argsort() < n // 2, "yes", "no"))


DATASETS = (
    Dataset(
        id="loan",
        title=N_("Loan applications (Li Hang)"),
        load=lambda: _typed(_LOAN),
        class_target="loan",
        chinese=_LOAN_WORDS,
        numbers=0,
        exact=True,
        credit=N_("Li Hang, Statistical Learning Methods, 2nd edition, table 5.1. The English is model-written."),
    ),
    Dataset(
        id="watermelon",
        title=N_("Watermelons (Zhou)"),
        load=_watermelon,
        class_target="melon",
        chinese=_WATERMELON_WORDS,
        numbers=0,
        exact=True,
        credit=N_("Zhou Zhihua, Machine Learning, watermelon data 2.0. The English is model-written."),
    ),
    Dataset(
        id="watermelon-id",
        title=N_("Watermelons with an ID column"),
        load=_numbered_watermelon,
        class_target="melon",
        chinese=_WATERMELON_WORDS,
        numbers=0,
        features=("ID", *_BLANKS),
        exact=True,
        credit=N_("Zhou Zhihua, Machine Learning, watermelon data 2.0. The English is model-written."),
    ),
    Dataset(
        id="watermelon-missing",
        title=N_("Watermelons with missing cells"),
        load=_gappy_watermelon,
        class_target="melon",
        chinese=_WATERMELON_WORDS,
        numbers=0,
        exact=True,
        credit=N_(
            "After Zhou Zhihua, Machine Learning, watermelon data 2.0α. A model checked each cell against public "
            "copies, not the book. The English is model-written."
        ),
    ),
    Dataset(
        id="watermelon-measured",
        title=N_("Watermelons with density and sugar"),
        load=_measured_watermelon,
        class_target="melon",
        chinese=_WATERMELON_WORDS,
        exact=True,
        credit=N_(
            "After Zhou Zhihua, Machine Learning, watermelon data 3.0. Density and sugar agree with a public copy "
            "of the table. The English is model-written."
        ),
    ),
    Dataset(
        id="play-tennis",
        title=N_("Play tennis (Quinlan)"),
        chinese={
            "outlook": "天气",
            "temperature": "气温",
            "humidity": "湿度",
            "windy": "风",
            "play": "打球",
            "sunny": "晴",
            "overcast": "阴",
            "rainy": "雨",
            "hot": "热",
            "mild": "温和",
            "cool": "凉",
            "high": "高",
            "normal": "正常",
            "false": "无风",
            "true": "有风",
            "no": "否",
            "yes": "是",
        },
        load=lambda: _typed(_PLAY_TENNIS),
        class_target="play",
        numbers=0,
        exact=True,
        credit=N_("Quinlan (1986), Induction of Decision Trees, table 1."),
    ),
    Dataset(
        id="paper-table",
        title=N_("A few rows of words"),
        chinese={
            "sky": "天气",
            "wind": "风",
            "day": "日子",
            "walk": "散步",
            "cloud": "多云",
            "sun": "晴",
            "rain": "雨",
            "calm": "无风",
            "strong": "大风",
            "weekend": "周末",
            "weekday": "工作日",
            "no": "否",
            "yes": "是",
        },
        generate=_paper_table,
        n=10,
        noise=0.3,
        class_target="walk",
        numbers=0,
        exact=True,
    ),
)
