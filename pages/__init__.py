"""Every lab, by topic. A module in `pages/<topic>/` that has a `LAB` is found without being listed."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module

from byhand.i18n import N_
from byhand.lab import Lab
from byhand.lazy import lazy


@dataclass(frozen=True)
class Topic:
    path: str
    title: str

    @lazy
    def labs(self) -> dict[str, Lab]:
        package = import_module("." + self.path.replace("-", "_"), __name__)
        modules = (
            import_module(f"{package.__name__}.{found.name}") for found in pkgutil.iter_modules(package.__path__)
        )
        labs = sorted((module.LAB for module in modules if hasattr(module, "LAB")), key=lambda lab: lab.order)
        return {lab.id: lab for lab in labs}


TOPICS = (
    Topic("regression", N_("Regression")),
    Topic("losses", N_("Losses")),
    Topic("svm", N_("Logistic & SVM")),
    Topic("trees", N_("Trees")),
    Topic("ensembles", N_("Ensembles")),
    Topic("clustering", N_("Clustering")),
    Topic("bayes-knn", N_("Bayes & KNN")),
    Topic("evaluation", N_("Evaluation")),
    Topic("projection", N_("Projections")),
    Topic("networks", N_("Networks")),
)


def find(key: str) -> tuple[Topic, Lab]:
    """The lab at "topic/id". Raises KeyError if there is none."""
    path, _, lab_id = key.partition("/")
    topic = {topic.path: topic for topic in TOPICS}[path]
    return topic, topic.labs[lab_id]


def key_of(lab: Lab) -> str:
    """A lab's "topic/id"."""
    return next(f"{topic.path}/{lab.id}" for topic in TOPICS if lab.id in topic.labs)


def every_lab() -> dict[str, Lab]:
    return {f"{topic.path}/{lab.id}": lab for topic in TOPICS for lab in topic.labs.values()}
