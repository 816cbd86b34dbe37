import numpy as np
import pytest
from scipy import stats
from scipy.optimize import approx_fprime, minimize
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression

from byhand.engine.errors import InputError
from byhand.engine.information import (
    PPO,
    TRPO,
    Bandit,
    KLPenalty,
    PolicyGradient,
    dpo_steps,
    fit_dpo,
    tilted,
    train_rlhf,
)

seeds = pytest.mark.parametrize("seed", range(25))
BANDIT = Bandit((0.2, 0.4, 0.5, 0.6, 1.0))


def third_update(seed):
    """An update that starts from a policy which is no longer uniform."""
    return list(BANDIT.steps(PolicyGradient(2.0), n_updates=3, random_state=seed))[-1]


@seeds
def test_each_rule_climbs_its_published_objective(seed):
    update = third_update(seed)
    old, arms, A = update.log_old[0], update.batch.arms[0], update.batch.advantages[0]

    def ratio(logits):
        return np.exp(log_softmax(logits) - old)[arms]

    objectives = {
        PolicyGradient(3.0): lambda logits: np.mean(A * log_softmax(logits)[arms]),
        KLPenalty(8.0, 1.5): lambda logits: (
            np.mean(ratio(logits) * A) - 1.5 * stats.entropy(np.exp(old), softmax(logits))
        ),
        PPO(8.0, 0.2): lambda logits: np.mean(np.minimum(ratio(logits) * A, np.clip(ratio(logits), 0.8, 1.2) * A)),
    }
    for rule, objective in objectives.items():
        logits, epochs = old, getattr(rule, "n_epochs", 1)
        for _ in range(epochs):
            logits = logits + rule.learning_rate / epochs * approx_fprime(logits, objective)
        assert softmax(rule.improve(update.log_old, update.batch)[0]) == pytest.approx(softmax(logits), abs=1e-5)


@seeds
def test_trpo_follows_the_natural_gradient_and_keeps_to_its_region(seed):
    update = third_update(seed)
    old = np.exp(update.log_old[0])
    natural = np.linalg.pinv(np.diag(old) - np.outer(old, old), 1e-10) @ update.batch.pull[0]
    moved = TRPO(0.02).improve(update.log_old, update.batch)[0] - update.log_old[0]
    assert np.corrcoef(natural, moved)[0, 1] == pytest.approx(1)
    assert 0.014 < stats.entropy(old, softmax(update.log_old[0] + moved)) <= 0.02


def test_an_updates_measures_match_scipy():
    for update in BANDIT.steps(TRPO(0.1), n_runs=25):
        old, new = np.exp(update.log_old), update.policy
        assert update.old_entropy == pytest.approx(stats.entropy(old, axis=1))
        assert update.kl == pytest.approx(stats.entropy(old, new, axis=1), abs=1e-12)
        assert update.cross_entropy == pytest.approx(update.old_entropy + update.kl)
        assert (update.kl <= 0.1).all() and (update.surrogate >= 0).all()


def test_batches_come_from_the_policy_and_estimate_its_true_gradient():
    update = list(BANDIT.steps(PolicyGradient(10.0), n_updates=2, batch_size=200_000))[-1]
    old = np.exp(update.log_old[0])
    assert np.bincount(update.batch.arms[0]) / 200_000 == pytest.approx(old, abs=0.004)
    assert update.batch.pull[0] == pytest.approx(old * (BANDIT.means - old @ BANDIT.means), abs=0.004)


def test_over_many_runs_only_the_plain_gradient_collapses_often():
    def collapsed(rule):
        *_, last = BANDIT.steps(rule, n_runs=300)
        return np.mean(last.policy[:, -1] < 0.01)

    assert collapsed(PolicyGradient(50)) > 0.3
    assert max(map(collapsed, [PolicyGradient(1), KLPenalty(50, 2), TRPO(0.02), PPO(50)])) < 0.03


def task(seed):
    rng = np.random.default_rng(seed)
    return rng.dirichlet(np.full(5, 4)), rng.normal(size=5), rng.uniform(0.3, 3)


@seeds
def test_rlhf_reaches_the_optimum_that_scipy_finds(seed):
    reference, reward, beta = task(seed)
    loss = lambda logits: beta * stats.entropy(softmax(logits), reference) - softmax(logits) @ reward  # noqa: E731
    best = minimize(loss, np.log(reference), tol=1e-8)
    assert loss(np.log(tilted(reference, reward, beta))) <= best.fun + 1e-12
    assert train_rlhf(reference, reward, beta, random_state=seed) == pytest.approx(softmax(best.x), abs=1e-3)


@seeds
def test_dpo_is_logistic_regression_on_the_pairs(seed):
    reference, reward, beta = task(seed)
    (fit,) = dpo_steps(reference, reward, beta, [3000], seed)
    winners, losers = np.nonzero(fit.wins)
    X, weights = (np.eye(5)[winners] - np.eye(5)[losers])[:, 1:], np.tile(fit.wins[winners, losers], 2)
    model = LogisticRegression(C=np.inf, fit_intercept=False, solver="newton-cholesky", tol=1e-12)
    model.fit(np.vstack([X, -X]), np.repeat([1, 0], len(X)), weights)
    assert fit.converged and fit.wins.sum() == 3000
    assert fit.implied_reward[1:] - fit.implied_reward[0] == pytest.approx(model.coef_[0], abs=1e-7)


def test_dpo_approaches_the_rlhf_policy_as_one_over_root_n():
    distances = [[fit.distance for fit in dpo_steps(*task(seed), [10**2, 10**4, 10**6], seed)] for seed in range(25)]
    few, more, most = np.median(distances, axis=0)
    assert more < few / 5 and most < more / 5 and most < 0.002


def test_dpo_says_when_its_loss_has_no_minimum():
    assert not fit_dpo([1, 1], [[0, 3], [0, 0]], 1.0)[1]
    log_policy, converged = fit_dpo([1, 1], [[0, 3], [1, 0]], 1.0)
    assert converged and np.exp(log_policy) == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tilted([1, 0], [1, 2], 1), "above 0"),
        (lambda: tilted([1, 1], [1], 1), "one reward"),
        (lambda: train_rlhf([1, 1], [1, 2], [1, 0]), "beta"),
        (lambda: list(dpo_steps([1, 1], [1, 2], 1, [20, 10])), "pairs"),
        (lambda: fit_dpo([1, 1], [[0, -1], [1, 0]], 1), "counts"),
        (lambda: PPO(clip_range=0), "clip_range"),
        (lambda: next(BANDIT.steps(TRPO(), batch_size=1)), "batch_size"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
