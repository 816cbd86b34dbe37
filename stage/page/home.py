"""The home page: what this is, a live example, three ways in, and then the map of all labs."""

from byhand.guide import links
from byhand.guide.names import Name, names_of
from byhand.i18n import N_, _, language
from byhand.lab import Lab, saved
from byhand.pages import TOPICS, Topic, find

from .. import example
from ..messages.lesson import SHIPPED, OpenLesson
from ..state import State
from . import data, fields, notices, target
from .fields import Field, Fields

_THREADS = (
    (N_("Three models built on wᵀx + b"), ("regression/fit", "svm/logistic", "svm/margins")),
    (
        N_("One tree, many trees, trees in a row"),
        ("trees/grow", "ensembles/forest", "ensembles/gbdt", "ensembles/xgboost"),
    ),
    (N_("From hard to soft assignment"), ("clustering/kmeans", "clustering/mixture", "clustering/em")),
    (
        N_("These depend on distance, and so on scale"),
        ("bayes-knn/knn", "svm/kernels", "clustering/kmeans", "clustering/hierarchical"),
    ),
    (N_("Each loss has its likelihood"), ("losses/outliers", "regression/likelihood", "svm/logistic", "losses/codes")),
)
_METHODS = {"svm/margins": N_("Support vector machine"), "trees/grow": N_("Decision tree (CART)")}


def home(state: State) -> Fields:
    return [
        *told(state),
        fields.group("hero", "hero", [_welcome(state), _example()]),
        fields.heading("map", _("The map of all labs"), 2),
        *map(_topic, TOPICS),
        fields.heading("threads", _("How the methods relate"), 2),
        fields.group("threads", "threads", (_thread(idea, keys) for idea, keys in _THREADS)),
    ]


def told(state: State) -> Fields:
    """What an upload from a page of the guide may raise."""
    return [*notices.complaints(state), *notices.questions(state, most=1), *target.guess(state)]


def masthead(state: State, title: str) -> Fields:
    """The top of the guide's other pages."""
    parts = [fields.heading("title", title, 1), *_my_table(state), data.own_data(state), notices.languages(state)]
    return [fields.group("masthead", "masthead", parts), *told(state)]


def _my_table(state: State) -> Fields:
    if not state.upload:
        return []
    return [fields.anchor("read", "/data", state.upload.name, "mine", title=_("See how your table was read"))]


def _welcome(state: State) -> Field:
    about = _(
        "From least squares to XGBoost: watch each algorithm take its steps, see every number worked out, "
        "and click one to find where it came from."
    )
    solve = fields.anchor("go", "/solve", _("Solve my exercise"), "way-in")
    revise = fields.anchor("go", links.to_page(links.QUESTIONS), _("Revise the questions"), "way-in")
    solving = fields.note("text", _("Type it as the sheet prints it, see all the working, and hand it in."))
    revising = fields.note("text", _("Exam and interview questions, each with a 30-second answer."))
    on_table = [fields.note("text", _("A CSV or Excel file. Every lab then opens on your own data."))]
    if state.upload:
        on_table = [fields.note("text", _("Every lab now opens on your table:")), *_my_table(state)]
    ways = [
        _way("solve", _("Solve an exercise"), [solving], solve),
        _way("table", _("Use my table"), on_table, data.own_data(state)),
        _way("revise", _("Revise"), [revising], revise),
    ]
    parts = [
        fields.group("brand", "brand", [fields.note("name", "By Hand"), notices.languages(state)]),
        fields.heading("title", _("Machine learning, worked step by step"), 1),
        fields.note("about", about, "lede"),
        fields.group("ways", "ways", ways),
    ]
    return fields.group("welcome", "welcome", parts)


def _way(key: str, title: str, about: Fields, action: Field) -> Field:
    return fields.group(key, "way", [fields.group("about", "", [fields.heading("title", title, 3), *about]), action])


def _example() -> Field:
    head = [
        fields.note("title", _("k-means, live: press play, or drag a point."), "title"),
        fields.anchor("lab", links.to_view(*links.view_at(example.LINK)), _("Open its lab")),
    ]
    live = {"kind": "example", "id": "example", "value": language.get()}
    return fields.group("live", "live", [fields.group("head", "live-head", head), live])


def _topic(topic: Topic) -> Field:
    about = [fields.heading("title", _(topic.title), 3)]
    if lesson := SHIPPED.get(topic.path):
        opening = fields.button("open", saved.title_of(lesson.read_bytes()), OpenLesson(topic.path), style="link")
        about.append(fields.group("lesson", "short-lesson", [fields.note("label", _("Short lesson"), "kind"), opening]))
    about.append(fields.anchor("questions", links.to_page(links.QUESTIONS, topic=topic.path), _("Questions")))
    tiles = fields.group("tiles", "tiles", map(_tile, topic.labs.values()))
    return fields.group(topic.path, "topic", [fields.group("about", "topic-head", about), tiles])


def _tile(lab: Lab) -> Field:
    def named(name: Name) -> Field:
        link = links.to_view(lab, lab.view({"mode": name.view})) if name.view else links.to_lab(lab)
        return fields.anchor(name.en, link, name.text)

    face = [{"kind": "image", "id": "picture", "link": f"/_byhand/{lab.id}.webp"}]
    face.append(fields.note("title", _(lab.title), "title"))
    front = fields.anchor("lab", links.to_lab(lab), style="face", fields=face, title=_(lab.question))
    names = (named(name) for name in names_of(lab).shown if name.text.casefold() != _(lab.title).casefold())
    return fields.group(lab.id, "tile", [front, fields.group("names", "names", names)])


def _thread(idea: str, keys: tuple[str, ...]) -> Field:
    labs = {key: find(key)[1] for key in keys}
    steps = (
        fields.anchor(key, links.to_lab(lab), _(_METHODS.get(key, lab.title)), title=_(lab.question))
        for key, lab in labs.items()
    )
    return fields.group(idea, "thread", [fields.note("idea", _(idea), "title"), fields.group("labs", "chain", steps)])
