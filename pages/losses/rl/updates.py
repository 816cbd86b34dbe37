"""What keeps an update short: the plain gradient against a KL penalty, TRPO and PPO."""

from dataclasses import replace

import numpy as np

from byhand.engine.information import PPO, TRPO, KLPenalty, PolicyGradient, Update
from byhand.engine.information.bandit import Rule
from byhand.figures.losses.policies import Learner, arms_plot, runs_plot
from byhand.figures.theme import ERROR, MODEL
from byhand.i18n import N_, _
from byhand.lab import Choice, Count, Frame, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import maximum, minimum, operand
from byhand.lab.origins import setting

from .. import algorithms
from .bandit import ARMS, BANDIT, COUNTER, one_run, trained
from .controls import CLIP_RANGE, MAX_KL, SEED
from .working import BY_PENALTY, BY_PPO, BY_TRPO, Working

UPDATES, RUNS = 30, 20
COLLAPSED = 0.01  # the best arm's probability, below which it is hardly ever tried again
LEASHES = {"penalty": N_("KL penalty"), "trpo": N_("TRPO"), "ppo": N_("PPO")}  # as they follow in `rules`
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
    rewards = np.array([[np.full(RUNS, np.mean(BANDIT.means)), *(u.reward for u in h)] for h in histories])
    run, leash = settings.run - 1, 1 + list(LEASHES).index(settings.leash)
    method, lost = _(LEASHES[settings.leash]), [int(np.sum(h[-1].policy[:, -1] < COLLAPSED)) for h in histories]
    compared = (
        (0, _("No leash: plain policy gradient"), ERROR, _("no leash: {n} end collapsed", n=lost[0])),
        (
            leash,
            _("On a leash: {method}", method=method),
            MODEL,
            _("{method}: {n} end collapsed", method=method, n=lost[leash]),
        ),
    )

    def frame(step: int) -> Frame:
        now = [history[step - 1] for history in histories]
        collapsed = np.array([update.policy[:, -1] < COLLAPSED for update in now])
        caption = _(
            "Runs of {runs} that give the best arm under 1%: plain gradient {a}, KL penalty {b}, TRPO {c}, PPO {d}.",
            runs=RUNS,
            **dict(zip("abcd", collapsed.sum(axis=1), strict=True)),
        )
        followed = [one_run(update, run) for update in now]
        learners = [
            Learner(name, color, outcome, f"rule {k}", followed[k], rewards[k]) for k, name, color, outcome in compared
        ]
        title = _("Each arm's probability after update {step}", step=step)
        panels = [arms_plot(title, learners, ARMS, BANDIT.means), runs_plot(learners, run, step)]
        return Frame(panels, caption, _update_lines(followed, settings))

    note = _(
        "This is run {run}. Under each arm: its share of the {n} pulls, and their mean reward (noise σ = 1).",
        n=_BATCH_SIZE,
        run=settings.run,
    )
    # Only the first update has every method start from one policy and see one batch.
    return Scene(range(1, UPDATES + 1), frame, lead=1, counter=COUNTER, notes=[note])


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
            print("  the KL of run {settings.run}'s last step:", last.kl[{settings.run - 1}])
    """


VIEW = View(
    id="updates",
    title=N_("TRPO and PPO"),
    question=N_("Why do big policy updates collapse, and how do TRPO and PPO prevent it?"),
    needs=None,
    default_data=None,
    controls=(
        Choice("leash", N_("The leash to compare"), "trpo", LEASHES),
        Count("run", N_("Run to follow"), 1, 1, RUNS),
        LogScale("learning_rate", N_("η, the step size"), 50.0, 0.5, 100),
        LogScale("penalty", N_("β, the price of KL"), 2.0, 0.1, 10, advanced=True),
        MAX_KL,
        replace(CLIP_RANGE, advanced=True),
        SEED,
    ),
    tries=(
        Try(
            N_("Follow a run that collapses"),
            N_("Without a leash this run settles on arm D and never tries E again. With one, it finds E."),
            {"run": 2},
        ),
        Try(
            N_("Take small steps"),
            N_("With a small step no run collapses, even with the plain gradient."),
            {"learning_rate": 1.0},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.POLICIES,
    explanation=N_(
        "A policy learns from its own samples. If one lucky batch and one big step make it drop the best arm, it "
        "hardly ever tries that arm again, so nothing corrects the mistake. The cure is a leash on how far one update "
        "moves the policy.\n\n"
        "A **KL penalty** charges $\\beta$ for each nat of $\\mathrm{KL}(\\pi_{old}\\|\\pi)$. **TRPO** caps that KL at "
        "$\\delta$, its **trust region**. **PPO** stops rewarding a probability ratio once it has left $1 \\pm "
        "\\epsilon$. In the first update every method sees the same batch, so only the leash differs."
    ),
)
