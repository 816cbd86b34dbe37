from sklearn import naive_bayes

from byhand.engine import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB

from ..job import Job

JOBS = [
    Job("GaussianNB", "classes", GaussianNB, naive_bayes.GaussianNB, "predict_proba"),
    Job("MixedNB", "classes", MixedNB, naive_bayes.GaussianNB, "predict_proba"),
    Job("MultinomialNB", "counts", MultinomialNB, naive_bayes.MultinomialNB, "predict_proba"),
    Job(
        "BernoulliNB",
        "counts",
        lambda: BernoulliNB(binarize=3),
        lambda: naive_bayes.BernoulliNB(binarize=3),
        "predict_proba",
    ),
    Job("CategoricalNB", "counts", CategoricalNB, lambda: naive_bayes.CategoricalNB(min_categories=8), "predict_proba"),
]
