"""EM from Jensen's inequality, one line at a time, on the mixture with one unknown mean."""

from dataclasses import replace

from byhand.i18n import N_, _
from byhand.lab import Frame, Number, Problem, Scene, Settings, View, Worked, probe_control
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import literal

from . import elbo_pictures as pictures
from .bumps import EXAMPLE, NEEDS
from .elbo import Elbo
from .landscape import THETA, WIDTH

TRIAL = Number(
    "trial",
    N_("Trial q(z = 1)"),
    0.1,
    0.01,
    0.99,
    help=N_("A guess at the probability that a row came from component 1. It stands in until the E-step is derived."),
)


def scene(problem: Problem, settings: Settings) -> Scene:
    elbo = Elbo.of(problem, settings)
    lines = [*_to_the_bound(elbo), *_to_the_e_step(elbo), *_to_the_m_step(elbo), *_to_the_rise(elbo)]
    return derivation(lines, notes=elbo.land.notes(settings.theta, elbo.climb))


def _to_the_bound(elbo: Elbo) -> list[Line]:
    return [
        Line(
            "hidden",
            r"\ln p(x \mid \theta) \allowbreak = \ln \sum_z p(x, z \mid \theta)",
            N_("For one row x, add up over its hidden component z. A sum inside a logarithm is hard to maximise."),
            lambda: Frame(
                [pictures.terms(elbo)],
                _("Either component could have made this row, so its density is the sum of two terms."),
                [elbo.joint(0), elbo.joint(1), _asked(elbo.log_evidence())],
            ),
        ),
        Line(
            "ratio",
            r"\ln p(x \mid \theta) = \ln \sum_z q(z)\, r_z, "
            r"\allowbreak \quad r_z = \frac{p(x, z \mid \theta)}{q(z)}",
            N_("Multiply and divide each term of {hidden} by q(z), any distribution over z with no zeros."),
            lambda: Frame(
                [pictures.jensen(elbo, has_chord=False)],
                _("With any trial q, the sum becomes a weighted mean of two ratios, and keeps its value."),
                [_asked(elbo.ratio(0)), elbo.ratio(1), elbo.log_of_mean()],
            ),
        ),
        Line(
            "jensen",
            r"\ln \sum_z q(z)\, r_z \allowbreak \ge \sum_z q(z) \ln r_z",
            N_("Jensen's inequality: ln is concave, so the log of a mean is at least the mean of the logs."),
            lambda: Frame(
                [pictures.jensen(elbo, has_chord=True)],
                _("The chord lies under the curve, and so does the mean of the logs, which is on the chord."),
                [elbo.log_of_mean(), _asked(elbo.mean_of_logs())],
            ),
        ),
        Line(
            "elbo",
            r"\ln L(\theta) \ge \sum_i \sum_z q_i(z) \ln r_{iz} \allowbreak = \mathrm{ELBO}(\theta)",
            N_("Add {ratio} and {jensen} over the rows, each with a q of its own. This is the evidence lower bound."),
            lambda: Frame(
                [pictures.loose(elbo)],
                _("With the trial q for every row, the ELBO lies under the log-likelihood at every θ."),
                [elbo.likelihood(0), _asked(elbo.trial_bound())],
            ),
        ),
    ]


def _to_the_e_step(elbo: Elbo) -> list[Line]:
    return [
        Line(
            "gap",
            r"\ln p(x \mid \theta) - \sum_z q \ln r_z "
            r"\allowbreak = \sum_z q \ln \frac{q(z)\, p(x \mid \theta)}{p(x, z \mid \theta)}",
            N_("How loose is {jensen} for one row? Since q adds up to 1, ln p(x | θ) can go inside the sum."),
            lambda: Frame(
                [pictures.jensen(elbo, has_chord=True)],
                _("The gap is the height from the chord to the curve. Change the trial q, and it changes."),
                [elbo.log_evidence(), elbo.mean_of_logs(), _asked(elbo.gap())],
            ),
        ),
        Line(
            "kl",
            r"= \sum_z q \ln \frac{q(z)}{p(z \mid x, \theta)} "
            r"\allowbreak = \mathrm{KL}(q \,\|\, p(z \mid x, \theta))",
            N_("By Bayes' rule, p(x, z | θ) / p(x | θ) in {gap} is the posterior. So the gap is a KL divergence."),
            lambda: Frame(
                [pictures.bowl(elbo, at_posterior=False)],
                _("The same gap, as a KL divergence. Drag the trial q to make it as small as you can."),
                [elbo.posterior(0), _asked(elbo.divergence())],
            ),
        ),
        Line(
            "e_step",
            r"q_i(z) = p(z \mid x_i, \theta^{(t)}) \allowbreak = \gamma_{iz}",
            N_("The E-step: choose the posterior at the current θ. Every logarithm in {kl} is then ln 1 = 0."),
            lambda: Frame(
                [pictures.bowl(elbo, at_posterior=True)],
                _("The gap closes where q is the posterior, which in a mixture is called the responsibility."),
                [_asked(elbo.posterior(0)), elbo.posterior(1)],
            ),
        ),
        Line(
            "touch",
            r"\mathrm{ELBO}(\theta^{(t)}) = \ln L(\theta^{(t)})",
            N_("With {e_step}, no row has a gap at the current θ, so {elbo} is an equality there."),
            lambda: Frame(
                [pictures.touching(elbo)],
                _("Each row now has its own posterior as q, and the bound touches the log-likelihood at the start."),
                [elbo.likelihood(0), _asked(elbo.tight_bound())],
            ),
        ),
    ]


def _to_the_m_step(elbo: Elbo) -> list[Line]:
    return [
        Line(
            "split",
            r"\mathrm{ELBO}(\theta) = Q(\theta) + H, "
            r"\allowbreak \quad Q = \sum_i \sum_z \gamma_{iz} \ln p(x_i, z \mid \theta)",
            N_("Hold q at {e_step}, and split the logarithm in {elbo}. The entropy H = −ΣΣ γ ln γ has no θ in it."),
            lambda: Frame(
                [pictures.expected(elbo)],
                _("Q is the bound moved down by a constant, so both have their top at the same θ."),
                [elbo.expected(0), _asked(elbo.bound(0))],
            ),
        ),
        Line(
            "slope",
            r"Q'(\theta) = \frac{\sum_i \gamma_{i1} x_i - \theta \sum_i \gamma_{i1}}{\sigma_1^2}",
            N_("Differentiate Q in {split}. In this model θ appears only in ln p(x, z = 1 | θ), as −(x − θ)² / 2σ₁²."),
            lambda: Frame(
                [pictures.expected(elbo, has_tangent=True)],
                _("The logarithm is now inside the sum, so Q is a parabola, with a simple slope."),
                [_asked(elbo.slope())],
            ),
        ),
        Line(
            "m_step",
            r"\theta^{(t+1)} = \arg\max_\theta Q(\theta) "
            r"\allowbreak = \frac{\sum_i \gamma_{i1} x_i}{\sum_i \gamma_{i1}}",
            N_("The M-step: maximise Q, here by setting {slope} to 0."),
            lambda: Frame(
                [pictures.expected(elbo, has_top=True)],
                _("The new θ is the mean of the rows, weighted by their responsibilities."),
                [_asked(elbo.maximiser())],
            ),
        ),
    ]


def _to_the_rise(elbo: Elbo) -> list[Line]:
    return [
        Line(
            "lifted",
            r"\mathrm{ELBO}(\theta^{(t+1)}) \ge \mathrm{ELBO}(\theta^{(t)})",
            N_("By {m_step} the new θ maximises Q, and so by {split} it maximises the ELBO."),
            lambda: Frame(
                [pictures.rising(elbo, reaches_likelihood=False)],
                _("The top of the bound is at least as high as the point where it touched."),
                [elbo.bound(0), _asked(elbo.bound(1))],
            ),
        ),
        Line(
            "above",
            r"\ln L(\theta^{(t+1)}) \ge \mathrm{ELBO}(\theta^{(t+1)})",
            N_("The bound {elbo} holds at every θ, and so at the new one."),
            lambda: Frame(
                [pictures.rising(elbo, reaches_likelihood=True)],
                _("At the new θ, q is the old posterior, so a gap can open again. It can only add to the gain."),
                [elbo.bound(1), _asked(elbo.likelihood(1))],
            ),
        ),
        Line(
            "rises",
            r"\ln L(\theta^{(t+1)}) \ge \ln L(\theta^{(t)})",
            N_("Chain {above}, {lifted} and {touch}. The likelihood never falls, though it may stop on a lower peak."),
            lambda: Frame(
                [pictures.rising(elbo, reaches_likelihood=True, has_gain=True)],
                _("The log-likelihood gains what the bound gained, plus the new gap. Neither is negative."),
                [_asked(elbo.gain())],
            ),
        ),
    ]


def _asked(line: Worked) -> Worked:
    return replace(line, ask=True)


def code(problem: Problem, settings: Settings) -> str:
    elbo = Elbo.of(problem, settings)
    return f"""
        from scipy.special import entr, logsumexp, softmax
        from scipy.stats import norm

        x, theta, row = X[:, 0], {literal(elbo.theta(0))}, {elbo.row}

        def log_joint(theta):  # ln p(x, z | θ), with a line for each z
            return np.log(0.5) + norm.logpdf(x, [[theta], [x.mean()]], [[{WIDTH} * x.std()], [x.std()]])

        def log_likelihood(theta):
            return logsumexp(log_joint(theta), axis=0).sum()

        def elbo(q, theta):
            return (q * log_joint(theta) + entr(q)).sum()

        trial = np.array([[{settings.trial}], [1 - {settings.trial}]])
        gamma = softmax(log_joint(theta), axis=0)  # the E-step
        new = gamma[0] @ x / gamma[0].sum()  # the M-step
        result = {{
            "ln p(x) of the row": logsumexp(log_joint(theta)[:, row]),
            "ELBO with the trial q": elbo(trial, theta),
            "ELBO after the E-step": elbo(gamma, theta),
            "ln L before": log_likelihood(theta),
            "new theta": new,
            "ELBO after the M-step": elbo(gamma, new),
            "ln L after": log_likelihood(new),
        }}
        print("p(x, z) of the row:", np.exp(log_joint(theta)[:, row]))
        print(result)
    """


VIEW = View(
    id="derivation",
    title=N_("Deriving EM"),
    question=N_("How is EM derived from Jensen's inequality and the ELBO?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(TRIAL, THETA, probe_control()),
    scene=scene,
    code=code,
    explanation=N_(
        "Write the likelihood as a mean over any distribution $q$ of the hidden variable. **Jensen's inequality** "
        "then moves the logarithm inside the sum, which gives a lower bound: the **ELBO**. Its gap to the "
        "log-likelihood is the KL divergence from $q$ to the posterior.\n\n"
        "The **E-step** closes that gap by setting $q$ to the posterior. The **M-step** maximises the bound, "
        "which is the same as maximising $Q$. So the likelihood never falls. Only the slope of $Q$, and the "
        "weighted mean that it gives, belong to this model. Every other line holds for any model with hidden "
        "variables."
    ),
)
