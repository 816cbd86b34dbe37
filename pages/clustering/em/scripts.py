"""The script for each model."""

from byhand.lab import Problem, Settings
from byhand.lab.script import literal

from . import bumps, chain, coins, missing, trellis
from .climb import MOST_ITERATIONS, TOLERANCE

_LOOP = f"max_iter={MOST_ITERATIONS}, tol={TOLERANCE}"


def code(problem: Problem, settings: Settings) -> str:
    scripts = {"bound": _bound, "coins": _coins, "mixture": _mixture, "missing": _missing}
    return scripts.get(settings.mode, _hmm)(problem, settings)


def _bound(problem: Problem, settings: Settings) -> str:
    steps = bumps.one_mean_climb(problem, settings).steps
    return f"""
        from scipy.stats import norm

        x, theta = X[:, 0], {literal(steps[0].params.means[0, 0])}
        for _ in range({len(steps) // 2}):
            bump, background = norm.pdf(x, theta, {bumps.WIDTH} * x.std()), norm.pdf(x, x.mean(), x.std())
            gamma = bump / (bump + background)  # the E-step
            theta = gamma @ x / gamma.sum()  # the M-step
        result = {{"theta": theta}}
        print(result)
    """


def _coins(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine.clustering.coins import Coins, ThreeCoins
        from byhand.engine.clustering.em import em_steps

        tosses = np.array({literal(coins.tosses(problem, settings)[0])})
        *_, last = em_steps(ThreeCoins(tosses), Coins({settings.pi}, {settings.p}, {settings.q}), {_LOOP})
        result = {{"log-likelihood": last.log_likelihood, **last.params._asdict()}}
        print(result)
    """


def _mixture(problem: Problem, settings: Settings) -> str:
    start = bumps.mixture_climb(problem, settings)[0].steps[0].params
    return f"""
        from sklearn.mixture import GaussianMixture

        model = GaussianMixture(
            {len(start.weights)}, covariance_type="diag", reg_covar={bumps.FLOOR} * X.var(),
            max_iter={MOST_ITERATIONS}, tol={TOLERANCE} / len(X),
            weights_init={literal(start.weights)},
            means_init={literal(start.means)},
            precisions_init={literal(1 / start.covariances)},
        ).fit(X)
        result = {{"log-likelihood": model.score(X) * len(X), "means": model.means_}}
        print(result)
    """


def _missing(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine.clustering.em import em_steps
        from byhand.engine.clustering.incomplete import IncompleteGaussian

        X[{literal(missing.hidden_rows(problem, settings.hidden))}, 1] = np.nan
        model = IncompleteGaussian(X)
        *_, last = em_steps(model, model.mean_filled(), {_LOOP})
        result = {{"log-likelihood": last.log_likelihood, **last.params._asdict()}}
        print(result)
    """


def _hmm(problem: Problem, settings: Settings) -> str:
    seen, start = chain.given(problem, settings)
    learning = settings.mode == "hmm"
    return f"""
        from hmmlearn.hmm import CategoricalHMM

        symbols = {literal(seen.names)}
        sequence = np.array({literal(seen.codes if learning else seen.codes[: trellis.LONGEST])})[:, None]
        model = CategoricalHMM(
            {len(start.startprob)}, n_features=len(symbols), init_params="", n_iter={MOST_ITERATIONS}, tol={TOLERANCE}
        )
        model.startprob_ = np.array({literal(start.startprob)})
        model.transmat_ = np.array({literal(start.transmat)})
        model.emissionprob_ = np.array({literal(start.emissionprob)})
        {"model.fit(sequence)" if learning else "# The model is given, so nothing is fitted."}
        result = {{"log-likelihood": model.score(sequence), "path": model.predict(sequence) + 1}}
        print(result)
    """
