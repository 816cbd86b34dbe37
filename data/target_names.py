"""What a column's name says about whether it is the target, and of which kind."""

import re
from enum import IntEnum


class Sign(IntEnum):
    """How strongly a name marks the target."""

    NONE = 0
    HINT = 1  # has a word that features have too: `order_status`, but also `smoking_status`
    USUAL = 2
    SURE = 3


def _whole(names: str) -> re.Pattern[str]:
    return re.compile(f"^({'|'.join(names.split())})$")


def _within(words: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split())})\b|{'|'.join(chinese.split())}")


_SIGNS = {
    Sign.SURE: _whole(
        r"y\d? targets? labels? class.label outcome survived diagnosis churn(ed)? 标签 类别标签 目标 目标值 因变量 好瓜"
    ),
    Sign.USUAL: _whole(
        "class(es)? category species result response quality (sale.?)?price sales mpg medv attrition exited purchased"
        " approved admit(ted)? fraud spam sentiment loan.status 类别 分类 结果 价格 房价 销量"
    ),
    Sign.HINT: _within(
        "target label class outcome result status (^|exam.|test.|final.)scores? marks? grade price sales value revenue"
        " profit salary charges yield churn fraud spam default passed play",
        "标签 类别 结果 是否 成绩 分数 得分 价格 售价 销量 销售额 产量",
    ),
}
_CLASSES = _within(
    "class(es)? labels? category species type kind group cluster digit variety", "类别 分类 标签 种类 类型 品种"
)
_QUANTITY = _within(
    "score marks? price sales quality rating count number total age hours years days amount",
    "成绩 分数 得分 评分 价格 销量 数量 次数 人数 年龄",
)
_SCORE = _within(r"scores? prob\w* p pred\w* logits? risk confidence decision", "得分 分数 评分 概率 预测 置信度")
_TRAIT = _within("sex gender marital", "性别 婚姻")


def sign(name: str) -> Sign:
    if is_trait(name):
        return Sign.NONE
    return next((strength for strength, pattern in _SIGNS.items() if pattern.search(_spaced(name))), Sign.NONE)


def says_classes(name: str) -> bool:
    return bool(_CLASSES.search(_spaced(name))) and not says_quantity(name)


def says_quantity(name: str) -> bool:
    return bool(_QUANTITY.search(_spaced(name)))


def says_score(name: str) -> bool:
    """As a model's output is called."""
    return bool(_SCORE.search(_spaced(name)))


def is_trait(name: str) -> bool:
    """It has few values, as a label does, but is nearly always a feature."""
    return bool(_TRAIT.search(_spaced(name)))


def _spaced(name: str) -> str:
    """`SalePrice ($)` and `sale_price` are both `sale price`."""
    without_unit = re.sub(r"(?<=.)[(（\[].*", "", name)
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_unit))).lower()
