"""An account as a scene and as a script."""

from collections.abc import Callable, Sequence

from byhand.i18n import _
from byhand.lab import Frame, Panel, Pick, Scene
from byhand.lab.outline import Undrawn
from byhand.lab.script import literal

from ..wording import leaders
from . import panels
from .account import Account
from .solution import outline
from .working import Working


def prediction_scene(account: Account, picture: Callable[[Account, int], Panel], notes: Sequence[str] = ()) -> Scene:
    working = Working(account)

    def frame(step: int) -> Frame:
        shown = [picture(account, step), panels.table(account, step), panels.belief(account, step)]
        return Frame(shown, account.caption(step), working.of_step(step), _pick(account, step))

    def place(step: int) -> str:
        if step == 0:
            return _("Prior")
        if step == account.last:
            return _("Posterior")
        return _("feature {step} of {last}", step=step, last=account.last - 1)

    return Scene(
        range(account.last + 1),
        frame,
        counter=place,
        notes=[*account.notes(), *notes],
        outline=lambda: outline(working, Undrawn(lambda: picture(account, account.last))),
    )


def _pick(account: Account, step: int) -> Pick | None:
    """Asked at the last feature, since its picture shows the winner."""
    if step != account.last - 1 or len(account.shown) < 2:
        return None
    shares = account.posteriors[account.shown, -1]
    right = leaders(shares)
    return Pick(
        _("With every feature counted, which class is predicted?"), [account.name(k) for k in account.shown], right
    )


def prediction_script(
    account: Account, categorical: Sequence[int] = (), alpha: float = 0, smooth_prior: bool = True
) -> str:
    row = account.query.values
    unbiased = """
                    N_c = model.class_count_[:, None]  # scikit-learn divides by n, and the lab by n − 1
                    model.var_ = (model.var_ - model.epsilon_) * N_c / (N_c - 1) + model.epsilon_"""
    return f"""
        from sklearn.naive_bayes import CategoricalNB, GaussianNB

        row, categorical, alpha = {literal(row)}, {literal(categorical)}, {literal(alpha)}
        counts = np.unique(y, return_counts=True)[1]{" + alpha" if smooth_prior else ""}
        joint = log_prior = np.log(counts / counts.sum())

        # scikit-learn has no model for mixed columns, so each column's own model gives its factor.
        with np.errstate(divide="ignore"):
            for j, value in enumerate(row):
                levels_seen, codes = np.unique(X[:, j], return_inverse=True)
                if j in categorical and value in levels_seen:
                    model = CategoricalNB(alpha=alpha).fit(codes[:, None], y)
                    joint = joint + model.feature_log_prob_[0][:, np.searchsorted(levels_seen, value)]
                elif j not in categorical and len(levels_seen) > 1:
                    model = GaussianNB().fit(X[:, [j]], y){unbiased if account.model.ddof else ""}
                    joint = joint + model.predict_joint_log_proba([[value]])[0] - np.log(model.class_prior_)

        joint = joint if np.isfinite(joint).any() else log_prior
        result = np.exp(joint - np.logaddexp.reduce(joint))
        print(result)
    """
