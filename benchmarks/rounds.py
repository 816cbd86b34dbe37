"""One more tree or round in a lab, against a refit by the library: `python -m benchmarks.rounds`."""

import time
from statistics import median

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from xgboost import XGBClassifier

from byhand.lab.wire import dumps
from byhand.stage import answers, messages
from tests.desk import Desk

SIZES = range(101, 110)
PEERS = {
    "forest": lambda n: RandomForestClassifier(n, min_samples_leaf=2),
    "adaboost": lambda n: AdaBoostClassifier(n_estimators=n),
    "gbdt": lambda n: GradientBoostingClassifier(n_estimators=n, max_depth=2, learning_rate=0.3),
    "xgboost": lambda n: XGBClassifier(n_estimators=n, max_depth=2, learning_rate=0.3),
}


def milliseconds(work):
    def once(n):
        began = time.perf_counter()
        work(n)
        return 1000 * (time.perf_counter() - began)

    return median(map(once, SIZES))


def race(lab, rows):
    desk = Desk(f"/ensembles?lab={lab}&data=moons&n={rows}&seed=1000&holdout=0&n_estimators={SIZES[0] - 1}")
    problem = desk.run.problem
    grid = np.stack(np.meshgrid(*(np.linspace(*ends, 200) for ends in problem.bounds[:2])), axis=-1).reshape(-1, 2)

    def ours(n):
        desk.visit.handle(messages.lab.Set(f"ensembles/{lab}", {"n_estimators": str(n)}))
        assert b'"frames"' in dumps(answers.page(desk.visit))

    return milliseconds(ours), milliseconds(lambda n: PEERS[lab](n).fit(problem.X, problem.y).predict_proba(grid))


if __name__ == "__main__":
    print("| Lab | Rows | Our whole answer (ms) | The library's refit and surface (ms) | Times sooner |")
    print("|---|--:|--:|--:|--:|")
    for lab in PEERS:
        for rows in (500, 2000):
            mine, theirs = race(lab, rows)
            print(f"| {lab} | {rows} | {mine:.0f} | {theirs:.0f} | {theirs / mine:.1f} |", flush=True)
