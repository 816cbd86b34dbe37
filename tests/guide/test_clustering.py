"""What the clustering questions say can be seen, from their own links."""

from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.metrics import adjusted_rand_score, silhouette_score

from byhand.engine.clustering.agglomerative import cut
from byhand.pages.clustering import shapes
from byhand.pages.clustering.choose_k.sweep import Sweep
from byhand.pages.clustering.em.chain import BOXES
from byhand.pages.clustering.em.mixture import mixture_climb
from byhand.pages.clustering.hierarchical.points import merges_of
from byhand.pages.clustering.kmeans import frames, plusplus, restarts
from byhand.pages.clustering.mixture import kmeans as limit
from byhand.pages.clustering.mixture.fit import fitted
from tests.guide.support import seen
from tests.support import results


def descent(run):
    return frames.chosen_run(run.problem, run.settings)[0]


def means_of(X, labels):
    return np.array([X[labels == k].mean(axis=0) for k in np.unique(labels)])


def scores_on_shapes(run):
    """By method and shape."""
    return np.array([[cell.pairs.adjusted_rand for cell in row] for row in shapes.grid_of(run.problem, run.settings)])


def every_path():
    """Of the boxes and balls, for red, white, red."""
    pi, A, B = BOXES
    return {
        (i + 1, j + 1, k + 1): pi[i] * B[i, 0] * A[i, j] * B[j, 1] * A[j, k] * B[k, 0]
        for i, j, k in product(range(3), repeat=3)
    }


def test_an_update_moves_to_the_means_and_lowers_the_sum_of_squares():
    run, frame = seen("kmeans-objective")
    Z, first = run.problem.Z, descent(run).steps[0]
    squares = np.square(Z - means_of(Z, first.labels)[first.labels]).sum()
    assert results(frame)["Inertia after update 1"] == pytest.approx(squares) and squares < first.inertia


def test_k_means_only_descends_and_can_end_in_a_worse_fixed_point():
    run, frame = seen("kmeans-convergence")
    assert (np.diff([step.inertia for step in descent(run).steps]) < 1e-9).all() and "no assignment" in frame.caption
    run, frame = seen("kmeans-convergence", 1)
    Z, ends = run.problem.Z, [one.end for one in restarts.runs(run.problem, run.settings).values()]
    assert all((cdist(Z, means_of(Z, end.labels)).argmin(axis=1) == end.labels).all() for end in ends)
    homes = [{np.bincount(end.labels[run.problem.y == blob]).argmax() for blob in range(3)} for end in ends]
    assert sorted(map(len, homes)) == [2, 2, 2, 3, 3, 3] and "3 of 6" in frame.caption


def test_a_tolerance_stops_k_means_just_short():
    (exact, frame), (early, early_frame) = (seen("kmeans-stopping", index) for index in (0, 1))
    assert "iteration 7: no assignment" in frame.caption and "iteration 6: the objective" in early_frame.caption
    assert 1 < descent(early).end.inertia / descent(exact).end.inertia < 1.01


def test_k_means_plus_plus_draws_by_squared_distance_and_ends_badly_less_often():
    run, frame = seen("kmeans-plus-plus")
    Z, y = run.problem.Z, run.problem.y
    *earlier, drawn = (seed.row for seed in plusplus.run_from(run.problem, run.settings, "plus-plus", 0).seeds)
    squares = cdist(Z, Z[earlier], "sqeuclidean").min(axis=1)
    assert frame.worked[0].result == pytest.approx(squares[drawn] / squares.sum())
    assert squares[~np.isin(y, y[earlier])].sum() > 0.9 * squares.sum()
    ends = plusplus.ends(run.problem, run.settings)
    assert (ends > 2 * ends.min()).sum(axis=1).tolist() == [6, 0] and ends.shape == (2, 30)


def test_four_rules_find_three_blobs_while_the_inertia_only_falls():
    run, _frame = seen("choosing-k")
    sweep = Sweep.of(run.problem, run.settings)
    assert list(sweep.picks.values()) == [3] * 4 and (np.diff(sweep.inertias) < 0).all()
    assert sweep.widths[2] == pytest.approx(silhouette_score(sweep.Z, sweep.kmeans[2].labels_))


def test_one_cloud_has_no_sharp_elbow_and_the_gap_and_bic_say_one():
    cloud, blobs = (Sweep.of(run.problem, run.settings) for run, _frame in map(seen, ("no-elbow", "choosing-k")))
    assert cloud.picks["gap"] == cloud.picks["bic"] == 1

    def sharpest(sweep):
        falls = -np.diff(sweep.inertias)
        return (falls[:-1] / falls[1:]).max()

    assert sharpest(cloud) < sharpest(blobs) / 2


def test_k_means_fails_on_other_shapes_and_on_unscaled_columns():
    blobs, *others = scores_on_shapes(seen("kmeans-failures")[0])[0, :5]
    assert blobs == 1 and max(others) < 0.4
    run, _frame = seen("kmeans-failures", 1)
    by_mass = descent(run).end.labels[run.problem.X[:, 0].argsort(kind="stable")]
    assert np.count_nonzero(np.diff(by_mass)) == 2


def test_the_m_step_takes_the_top_of_the_bound_and_counts_shared_tosses():
    curves = {trace.get("name"): trace for trace in seen("em-steps")[1].panels[0].traces}
    bound = curves["lower bound"]
    assert bound["x"][bound["y"].argmax()] == pytest.approx(
        curves["gap (KL)"]["x"][0], abs=bound["x"][1] - bound["x"][0]
    )
    heads, tails = 6 * 0.24 / (0.24 + 0.42), 4 * 0.16 / (0.16 + 0.18)
    assert results(seen("em-steps", 1)[1])["Coin B after M-step 1"] == pytest.approx(heads / (heads + tails))


def test_jensen_gives_a_bound_that_the_posterior_closes_and_the_likelihood_rises():
    jensen, e_step, rise = (seen("em-derivation", index)[1] for index in range(3))
    assert results(jensen)["Mean of the logs"] < results(jensen)["Log of the mean"]
    bowl = e_step.panels[0].traces[0]
    assert bowl["x"][bowl["y"].argmin()] == pytest.approx(e_step.worked[0].result, abs=0.005) and bowl["y"].min() < 1e-4
    parts = [
        np.diff(trace["y"])[0] for trace in rise.panels[0].traces if trace.get("name") in ("the bound's gain", "gap")
    ]
    assert min(parts) > 0 and sum(parts) == pytest.approx(rise.worked[0].result)


def test_em_stays_on_a_lower_peak_and_equal_components_never_part():
    _run, frame = seen("em-optimum")
    (curve,) = (trace["y"] for trace in frame.panels[0].traces if trace.get("name") == "log-likelihood")
    assert "Converged" in frame.caption and results(frame)["The bound touches"] < curve.max() - 10
    run, frame = seen("em-optimum", 1)
    end, x = mixture_climb(run.problem, run.settings)[0].steps[-1].params, run.problem.X
    assert "Converged" in frame.caption and end.means == pytest.approx(x.mean())
    assert end.covariances == pytest.approx(x.var(), rel=1e-5)


def test_em_recovers_a_correlation_and_the_states_of_the_weather():
    filled, by_em, whole = (row[-1] for row in seen("em-uses")[1].panels[1].rows)
    assert abs(by_em - whole) < 0.02 and filled < whole / 2
    A, B = np.split(np.array(seen("em-uses", 1)[1].panels[1].rows)[:, 2:], 2, axis=1)
    assert A.diagonal().min() > 0.8 and B.max(axis=1).min() > 0.8 and sorted(B.argmax(axis=1)) == [0, 1, 2]


def test_a_responsibility_is_bayes_rule():
    run, frame = seen("responsibility")
    probe, params = frame.panels[0].handles[0], fitted(run.problem, run.settings)[0].model.params_
    z = run.problem.scaler.apply(np.array([probe["x"], probe["y"]]))
    joint = np.array([weight * multivariate_normal(*rest).pdf(z) for weight, *rest in zip(*params, strict=True)])
    shown = [line.result for line in frame.worked[1:]]
    assert shown == pytest.approx(sorted(joint / joint.sum())[:0:-1]) and np.round(shown, 2).tolist() == [0.51, 0.49]


def test_a_component_on_one_point_has_no_greatest_likelihood():
    run, frame = seen("component-collapse")
    Z, (weights, means, covariances) = run.problem.Z, fitted(run.problem, run.settings)[0].model.params_
    outlier = Z[cdist(Z, means[2:]).argmin()]
    others = sum(weights[k] * multivariate_normal(means[k], covariances[k]).pdf(Z) for k in (0, 1))
    levels = [
        np.log(others + weights[2] * multivariate_normal(outlier, 10.0**-power).pdf(Z)).sum() for power in (3, 5, 7)
    ]
    assert "collapses component 3" in frame.caption and means[2] == pytest.approx(outlier, abs=0.01)
    assert np.diff(levels) == pytest.approx(np.log(100), rel=1e-3)


def test_a_mixture_finds_the_stretched_clusters_that_k_means_cuts_across():
    run, frame = seen("kmeans-or-gmm")
    by_kmeans, by_mixture, *_others = scores_on_shapes(run)
    assert "stretched" in frame.caption and by_kmeans[1] < 0.1 and by_mixture[1] > 0.95
    assert max(by_kmeans[3], by_mixture[3]) < 0.05  # neither finds the rings


def test_a_mixture_is_k_means_only_in_the_limit():
    gaps, softest = [], []
    for run, _frame in (seen("kmeans-as-limit", index) for index in (0, 1)):
        centres = limit.hard(run.problem, run.settings)[0].cluster_centers_
        end = limit.soft(run.problem, centres, run.settings.variance)
        gaps.append(np.abs(end.params.means - centres).max())
        softest.append(end.posterior.responsibilities.max(axis=0).min())
    assert gaps[0] > 0.05 and softest[0] < 0.6
    assert gaps[1] < 1e-9 and softest[1] > 0.99


def test_single_linkage_chains_through_noise_and_alone_finds_rings():
    single, ward = (
        adjusted_rand_score(run.problem.y, cut(merges_of(run.problem, run.settings).tree.children, 2))
        for run, _frame in (seen("which-linkage", index) for index in (0, 1))
    )
    assert single < 0.05 and ward > 0.7
    run, frame = seen("which-linkage", 2)
    assert "rings" in frame.caption and (scores_on_shapes(run)[:, 3] > 0.05).tolist() == [False, False, True, True]


def test_one_tree_gives_nested_clusters_for_every_k():
    run, _frame = seen("hierarchical-or-kmeans")
    children, theirs = merges_of(run.problem, run.settings).tree.children, linkage(run.problem.Z, "average")
    for k in range(2, 10):
        assert adjusted_rand_score(cut(children, k), fcluster(theirs, k, "maxclust")) == 1
        assert len(set(zip(cut(children, k), cut(children, k - 1), strict=True))) == k


def test_the_forward_algorithm_adds_up_every_path_and_baum_welch_converges():
    assert seen("hmm-three-problems")[1].worked[0].result == pytest.approx(sum(every_path().values()))
    assert "Traced back" in seen("hmm-three-problems", 1)[1].caption
    assert "Converged" in seen("hmm-three-problems", 2)[1].caption


def test_viterbi_finds_the_best_path_which_is_not_that_of_the_likeliest_states():
    paths, (_run, frame) = every_path(), seen("viterbi")
    assert max(paths, key=paths.get) == (3, 3, 3) and "3, 3, 3" in frame.caption
    assert frame.worked[0].result == pytest.approx(paths[3, 3, 3])
    likeliest = [max((1, 2, 3), key=lambda i: sum(p for path, p in paths.items() if path[t] == i)) for t in range(3)]
    assert likeliest == [3, 2, 3] and "3, 2, 3" in seen("viterbi", 1)[1].caption
