"""What keeps an update short: the plain gradient against a KL penalty, TRPO and PPO."""

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.information import PPO, TRPO, KLPenalty, PolicyGradient, Update
from byhand.engine.information.bandit import Rule
from byhand.figures import Axis, Plot
from byhand.figures.theme import BLUE, ERROR, GREEN, GREY, OLIVE, ORANGE, PINK, PURPLE, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, LogScale, Number, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import maximum, minimum, operand
from byhand.lab.layouts import WIDE
from byhand.lab.origins import setting

from .. import algorithms
from .bandit import ARMS, BANDIT, trained
from .controls import MAX_KL, SEED
from .working import BY_PENALTY, BY_PPO, BY_TRPO, Working

UPDATES, RUNS = 30, 20
COLLAPSED = 0.01  # the best arm's probability, below which it is hardly ever tried again
_ARM_COLORS = (OLIVE, PURPLE, PINK, ORANGE, GREEN)
_BATCH_SIZE = 16


def training(settings: Settings) -> dict[str, int]:
    return {"n_updates": UPDATES, "batch_size": _BATCH_SIZE, "n_runs": RUNS, "random_state": settings.random_state}


def rules(settings: Settings) -> list[Rule]:
    rate = settings.learning_rate
    return [
        PolicyGradient(rate),
        KLPenalty(rate, settings.penalty),
        TRPO(settings.max_kl),
        PPO(rate, settings.clip_range),
    ]


def scene(problem: Problem, settings: Settings) -> Scene:
    histories = [trained(rule, **training(settings)) for rule in rules(settings)]
    titles = [_("Plain gradient"), _("KL penalty"), _("TRPO"), _("PPO")]
    rewards = np.array([[np.full(RUNS, np.mean(BANDIT.means)), *(u.reward for u in h)] for h in histories])

    def frame(step: int) -> Frame:
        now = [history[step - 1] for history in histories]
        collapsed = np.array([update.policy[:, -1] < COLLAPSED for update in now])
        caption = _(
            "Runs of {runs} that give the best arm under 1%: plain gradient {a}, KL penalty {b}, TRPO {c}, PPO {d}.",
            runs=RUNS,
            **dict(zip("abcd", collapsed.sum(axis=1), strict=True)),
        )
        panels = [_rewards_plot(titles, rewards[:, : step + 1], collapsed), _policies_plot(titles, now)]
        return Frame(panels, caption, _update_lines(now, settings))

    note = _("Each update uses {n} pulls with noise of σ = 1. The worked numbers follow the first run.", n=_BATCH_SIZE)
    return Scene(range(1, UPDATES + 1), frame, layout=WIDE, notes=[note])


def _rewards_plot(titles: list[str], rewards: Floats, collapsed: Bools) -> Plot:
    """The four methods side by side in one panel. `rewards` is (method, update, run)."""
    places = {k + 0.9 * update / UPDATES: str(update) for k in range(4) for update in range(0, UPDATES + 1, 10)}
    y_axis = Axis(_("expected reward"), (0.15, 1.17), ticks={mean: fmt(mean) for mean in BANDIT.means})
    plot = Plot(_("Every run over its {n} updates", n=UPDATES), Axis(range=(-0.03, 3.95), ticks=places), y_axis)
    x = np.arange(4)[:, None, None] + 0.9 * np.arange(rewards.shape[1]) / UPDATES + np.zeros((RUNS, 1))
    y = rewards.transpose(0, 2, 1)
    plot.boxes(np.arange(4), np.arange(4) + 0.9, 0.15, 1.03, faded(GREY, 0.1))
    plot.lines(x[~collapsed], y[~collapsed], BLUE, _("still tries the best arm"), width=1.5, opacity=0.7)
    plot.lines(x[collapsed], y[collapsed], ERROR, _("collapsed"), width=2.5)
    plot.text(np.arange(4) + 0.45, [1.1] * 4, titles, size=16)
    return plot


def _policies_plot(titles: list[str], now: list[Update]) -> Plot:
    x_axis = Axis(range=(-0.03, 3.95), ticks={k + 0.45: title for k, title in enumerate(titles)})
    plot = Plot(_("Each run's policy now"), x_axis, Axis(_("probability"), (0, 1)))
    at = (np.arange(4)[:, None] + 0.9 * (np.arange(RUNS) + 0.5) / RUNS).ravel()
    plot.mark_boxes([f"rule {k}" for k in range(4)], at[::RUNS] - 0.36 / RUNS, at[::RUNS] + 0.36 / RUNS, 0, 1)
    policies = np.vstack([update.policy for update in now])
    for a, (arm, mean) in enumerate(zip(ARMS, BANDIT.means, strict=True)):
        name, base = _("{arm} pays {mean}", arm=arm, mean=mean), policies[:, :a].sum(axis=1)
        plot.boxes(at - 0.36 / RUNS, at + 0.36 / RUNS, base, base + policies[:, a], _ARM_COLORS[a], name)
    return plot


def _update_lines(now: list[Update], settings: Settings) -> list[Worked]:
    plain, penalised, trusted, clipped = now
    arm = int(np.abs(plain.batch.pull[0]).argmax())
    pull, rate = plain.batch.pull[0, arm], settings.learning_rate
    penalty = Working(penalised, BY_PENALTY)
    gain, kl = operand(penalised.surrogate[0], penalty.surrogate), operand(penalised.kl[0], penalty.kl)
    label = _("Plain: the jump in arm {arm}'s logit", arm=ARMS[arm])
    if not pull:
        label = _("Plain: every pull was of arm {arm}, so no logit moves", arm=ARMS[plain.batch.arms[0, 0]])
    jump = setting("learning_rate", rate) * Working(plain).gradient(arm)
    return [
        Worked(label, r"\eta\, g", jump, rate * pull, ask=bool(pull), marks=["rule 0"]),
        Worked(
            _("Penalty: the objective reached"),
            r"\mathrm{mean}(\rho A) - \beta\,\mathrm{KL}",
            gain - setting("penalty", settings.penalty) * kl,
            penalised.surrogate[0] - settings.penalty * penalised.kl[0],
            marks=["rule 1"],
        ),
        Worked(
            _("TRPO: the step, held within δ = {delta}", delta=settings.max_kl),
            r"\mathrm{KL}(\pi_{old}\|\pi)",
            operand(trusted.kl[0], Working(trusted, BY_TRPO).kl),
            trusted.kl[0],
            marks=["rule 2"],
        ),
        _clipped_line(clipped, settings.clip_range, ask=not pull),
    ]


def _clipped_line(update: Update, clip_range: float, ask: bool) -> Worked:
    working, pick = Working(update, BY_PPO), int(np.abs(update.batch.advantages[0]).argmax())
    arm, advantage, epsilon = (
        update.batch.arms[0, pick],
        update.batch.advantages[0, pick],
        setting("clip_range", clip_range),
    )
    if advantage > 0:
        formula, limited = r"A \min(\rho,\, 1 + \epsilon)", minimum(working.ratio(arm), 1 + epsilon)
    else:
        formula, limited = r"A \max(\rho,\, 1 - \epsilon)", maximum(working.ratio(arm), 1 - epsilon)
    term = float(PPO(clip_range=clip_range).objective(update.ratio[0, arm], advantage))
    label = _("PPO: the most surprising pull's term")
    return Worked(label, formula, working.advantage(pick) * limited, term, ask=ask, marks=["rule 3"])


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine.information import PPO, TRPO, Bandit, KLPenalty, PolicyGradient

        bandit, result = {BANDIT!r}, {{}}
        for rule in {rules(settings)!r}:
            *_, last = bandit.steps(rule, **{training(settings)!r})
            result[type(rule).__name__] = last.reward  # expected, at the end of each run
            print(type(rule).__name__, "runs that lost the best arm:", np.sum(last.policy[:, -1] < {COLLAPSED}))
            print("  the KL of the first run's last step:", last.kl[0])
    """


VIEW = View(
    id="updates",
    title=N_("TRPO and PPO"),
    question=N_("Why do big policy updates collapse, and how do TRPO and PPO prevent it?"),
    needs=None,
    default_data=None,
    controls=(
        LogScale("learning_rate", N_("η, the step size"), 50.0, 0.5, 100),
        LogScale("penalty", N_("β, the price of KL"), 2.0, 0.1, 10, advanced=True),
        MAX_KL,
        Number("clip_range", N_("ε, PPO's clip range"), 0.2, 0.05, 0.9, 0.05, advanced=True),
        SEED,
    ),
    tries=(
        Try(
            N_("Take small steps"),
            N_("With a small step no run collapses, even with the plain gradient."),
            {"learning_rate": 1.0},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.POLICIES,
)
