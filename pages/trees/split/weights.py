"""The children's impurity weighted by size, against their plain mean."""

from dataclasses import replace
from functools import partial

from byhand.figures.theme import MODEL
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked

from .. import algorithms
from . import panels
from .controls import CONTROLS, NEEDS
from .script import script_of
from .search import Search
from .stepping import scene_of


def scene(problem: Problem, settings: Settings) -> Scene:
    search = Search.of(problem, settings)
    return scene_of(search, settings, _frame, otherwise=int(search.unweighted_gain.argmax()))


def _frame(search: Search, i: int) -> Frame:
    own, parting = search.own, search.parting(i)
    symbol, plain = parting.measure.symbol, int(search.unweighted_gain.argmax())
    caption = _(
        "Weighted by size, the best split parts the rows {weighted}. A plain mean would part them {plain}.",
        weighted=" : ".join(map(str, own.found.n_rows[own.found.best])),
        plain=" : ".join(map(str, own.found.n_rows[plain])),
    )
    weighted = rf"\allowbreak \frac{{|D_L|}}{{|D|}} {symbol}(D_L) + \frac{{|D_R|}}{{|D|}} {symbol}(D_R)"
    worked = [
        replace(parting.remainder_line(), label=_("Children weighted by size"), formula=weighted, ask=True),
        Worked(
            _("Their plain mean"),
            rf"\allowbreak \frac{{{symbol}(D_L) + {symbol}(D_R)}}{{2}}",
            (parting.impurity(0) + parting.impurity(1)) / 2,
            own.children.impurity[i].mean(),
        ),
    ]
    data = panels.data_picture(search, i)
    frame = partial(Frame, caption=caption, worked=worked, unsolved=lambda: [panels.data_picture(search, i)])
    if search.is_text:
        return frame([data, panels.subset_gains(search, i), panels.area_picture(search, i)])
    data.vline(search.places[own.found.best], MODEL, width=2.5)
    panels.draw_gains(data, search, i, unweighted=True)
    return frame([data, panels.area_picture(search, i)])


VIEW = View(
    id="weights",
    title=N_("Why weight by size?"),
    question=N_("Why is each child's impurity weighted by its share of the rows?"),
    needs=NEEDS,
    default_data=DataChoice("two-blobs", n=100, noise=0.8),
    controls=CONTROLS,
    tries=(
        Try(
            N_("Forget the weights"),
            N_("A plain mean of the children favours a few pure rows at the edge, far from the best split."),
        ),
    ),
    explanation=N_(
        "Because the tree should help the average row, and a row lands in each child as often as that child's share. "
        "The weighted mean is the impurity that a random row can expect after the split. With entropy it is the "
        "**conditional entropy**.\n\nA plain mean lets a handful of pure rows at the edge count as much as all the "
        "others, so it prefers splits that shave off a sliver and leave the rest as mixed as before. With the weights, "
        "the gain can also never be negative."
    ),
    scene=scene,
    code=script_of(scene),
    algorithm=algorithms.SPLIT_SEARCH,
)
