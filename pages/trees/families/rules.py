"""A tree read as one if-then rule for each leaf."""

from functools import partial
from itertools import islice

from byhand.engine.trees.rules import rules
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.scene import MOST_FRAMES

from ..common.cart import why_one_leaf
from .controls import BRANCHES, EXAMPLE, FAMILY, GROWTH, NEEDS
from .display import TREE_SIZE, diagram, outline, tree_notes, with_case
from .family import Family
from .script import script


def scene(problem: Problem, settings: Settings) -> Scene:
    family = Family.fitted(problem, settings, settings.family)
    tree, names, nodes = family.tree, family.names, family.nodes
    leaves = [leaf for _conditions, leaf in islice(rules(tree), MOST_FRAMES)]
    rows = [[names.where(tree, leaf, whole=True), names.answer(tree, leaf), names.size(tree, leaf)] for leaf in leaves]
    header, marks = [_("if"), _("then"), _("class counts")], [*map(nodes.mark, leaves)]

    def frame(step: int) -> Frame:
        leaf = leaves[step - 1]
        test, answer = names.where(tree, leaf, most=4), names.answer(tree, leaf)
        sheet = Sheet(_("One rule for each leaf"), header, rows, highlight=[step - 1], marks=marks)
        picture = diagram(family, settings, TREE_SIZE, len(tree), None, lit=leaf)
        if not tree.weight[leaf]:
            caption = _("No training row has {test}, so this rule takes its parent's answer.", test=test)
            return Frame([picture, sheet], with_case(caption, [family]))
        covered, right = frac(nodes.group(leaf).size, nodes.group(0).size), nodes.share(leaf, nodes.answer(leaf))
        worked = [
            Worked(_("Rows it covers"), r"N_t \,/\, N", covered, tree.weight[leaf] / tree.weight[0]),
            Worked(_("Right among them"), r"N_{tk} \,/\, N_t", right, tree.value[leaf].max(), ask=True),
        ]
        caption = _("For {test}, the rule says {target} = {answer}.", test=test, target=problem.target, answer=answer)
        return Frame(
            [picture, sheet], with_case(caption if family.order else why_one_leaf(tree.stop[0]), [family]), worked
        )

    notes = [_("The first {k} of {n} rules are listed.", k=len(leaves), n=tree.n_leaves)] * (
        tree.n_leaves > len(leaves)
    )
    notes += tree_notes(problem, settings, [family])
    start = next((leaves.index(end) + 1 for end in family.case.ends(~tree.is_leaf) if end in leaves), 1)
    # The rule that covers most rows, unless there is a new case to follow.
    lead = None if family.case else int(tree.weight[leaves].argmax()) + 1
    steps = range(1, len(leaves) + 1)
    return Scene(
        steps,
        frame,
        start=start,
        lead=lead,
        counter=N_("rule {step} of {last}"),
        notes=notes,
        outline=partial(outline, family),
    )


def code(problem: Problem, settings: Settings) -> str:
    return script(problem, settings, [settings.family])


VIEW = View(
    id="rules",
    title=N_("If-then rules"),
    question=N_("How is a decision tree read as a set of if-then rules?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(FAMILY, *GROWTH, *BRANCHES),
    explanation=N_(
        "Each path from the root to a leaf is one rule: if all the tests on the way hold, then predict the leaf's "
        "class. Here ∧ means “and”, and tests of one column are merged.\n\nThe rules are **mutually exclusive** and, "
        "over the values that the tree has branches for, **exhaustive**: a complete row meets exactly one. A rule's "
        "**coverage** is the share of the training rows that meet it, and its **confidence** is the share of those "
        "that it gets right. A branch that no row took inherits its parent's answer."
    ),
    scene=scene,
    code=code,
)
