"""A tree read as one if-then rule for each leaf."""

from itertools import islice

from byhand.engine.trees.rules import rules
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.scene import MOST_FRAMES

from ..common.cart import why_one_leaf
from ..common.sums import share
from .controls import BRANCHES, EXAMPLE, FAMILY, GROWTH, NEEDS
from .display import diagram, tree_notes
from .family import Family
from .script import script


def scene(problem: Problem, settings: Settings) -> Scene:
    family = Family.fitted(problem, settings, settings.family)
    tree, names = family.tree, family.names
    leaves = [leaf for _conditions, leaf in islice(rules(tree), MOST_FRAMES)]
    rows = [[names.where(tree, leaf), names.answer(tree, leaf), names.size(tree, leaf)] for leaf in leaves]

    def frame(step: int) -> Frame:
        leaf = leaves[step - 1]
        test, answer = names.where(tree, leaf, most=4), names.answer(tree, leaf)
        sheet = Sheet(_("One rule for each leaf"), [_("if"), _("then"), _("class counts")], rows, highlight=[step - 1])
        picture = diagram(family, settings, (500, 520), len(tree), None, lit=leaf)
        if not tree.weight[leaf]:
            caption = _("No training row has {test}, so this rule takes its parent's answer.", test=test)
            return Frame([picture, sheet], caption)
        cover, right = tree.weight[leaf], tree.totals[leaf].max()
        worked = [
            Worked(_("Rows it covers"), r"N_t \,/\, N", share(cover, tree.weight[0]), cover / tree.weight[0]),
            Worked(_("Right among them"), r"N_{tk} \,/\, N_t", share(right, cover), right / cover, ask=True),
        ]
        caption = _("For {test}, the rule says {target} = {answer}.", test=test, target=problem.target, answer=answer)
        return Frame([picture, sheet], caption if family.order else why_one_leaf(tree.stop[0]), worked)

    notes = [_("The first {k} of {n} rules are listed.", k=len(leaves), n=tree.n_leaves)] * (
        tree.n_leaves > len(leaves)
    )
    notes += tree_notes(problem, settings, [family])
    return Scene(range(1, len(leaves) + 1), frame, start=1, layout="ab/ab/ab/ab/aw", notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    return script(problem, settings, [settings.family])


VIEW = View(
    id="rules",
    title=N_("If-then rules"),
    question=N_("How is a decision tree read as a set of if-then rules?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(FAMILY, *GROWTH, *BRANCHES),
    scene=scene,
    code=code,
)
