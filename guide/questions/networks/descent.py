"""Optimisers, the learning rate and scaling."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="batch-or-stochastic",
        asks=N_("How do batch, stochastic and mini-batch gradient descent differ?"),
        answer=N_(
            "In how many rows one step looks at. Batch descent uses all of them, so its gradient is exact and each "
            "step is dear. Stochastic descent uses one: its gradient is right on average, and $n$ times cheaper. A "
            "mini-batch of some dozens of rows lies between, and suits parallel hardware. On a large table, many "
            "rough steps get further than a few exact ones."
        ),
        follow_up=N_("Why must the stochastic rate fall over time?"),
        follow_up_answer=N_(
            "At the bottom the mean gradient is 0, but a single row's is not. So at a fixed rate the weights keep "
            "jumping about, and only a falling rate lets them settle."
        ),
        see=(
            Sight(
                "/networks?lab=descent&mode=race&data=spring&n_steps=200&step=200",
                N_("After 200 steps batch descent has settled, and stochastic descent still jumps about."),
            ),
        ),
        words=N_("mini-batch, minibatch, batch size, epoch, noisy gradient"),
    ),
    Question(
        id="momentum-and-adam",
        asks=N_("What do momentum and Adam add to plain descent?"),
        answer=N_(
            "Momentum keeps a share $\\beta$ of the last step. Across a valley the gradients alternate and cancel, "
            "and along it they agree and add up. Adam keeps such a running mean of the gradient, and divides it by "
            "the root of a running mean of its square. So each weight gets a step of its own, which does not depend "
            "on the scale of its gradient."
        ),
        follow_up=N_("Why does Adam need a bias correction?"),
        follow_up_answer=N_(
            "Both running means start at 0, so early on they are too small by a factor of $1 - \\beta^t$, each with "
            "its own $\\beta$. With the usual values, the first step would be about three times too long."
        ),
        see=(
            Sight(
                "/networks?lab=descent&mode=race&data=spring&step=30",
                N_("At half the rate, momentum ends nearer to the bottom than batch descent."),
            ),
            Sight(
                "/networks?lab=descent&mode=steps&data=spring&optimiser=adam&step=1",
                N_("Adam's first step moves both weights by η, whatever their gradients."),
            ),
        ),
        words=N_("heavy ball, RMSProp, AdaGrad, adaptive learning rate, first moment, second moment"),
    ),
    Question(
        id="rate-too-large",
        asks=N_("What happens if the learning rate is too large, or too small?"),
        answer=N_(
            "Too small, and the loss falls steadily but slowly. Larger, and the steps zigzag across the valley. Past "
            "$2/\\lambda_{\\max}$, where $\\lambda_{\\max}$ is the steepest curvature, each step overshoots by more "
            "than the last, and the loss explodes. In practice, try rates a factor of three apart and watch the "
            "training loss."
        ),
        follow_up=N_("Why does standardising the columns help?"),
        follow_up_answer=N_(
            "The steepest direction limits the rate, and the flattest then needs many steps. Standardising usually "
            "brings the two curvatures closer, so that one rate suits every direction."
        ),
        see=(
            Sight(
                "/networks?lab=descent&mode=rate&data=spring&share=1.05",
                N_("At 5% over the limit, the zigzag widens and the loss ends higher than it began."),
            ),
            Sight(
                "/networks?lab=descent&mode=scaling&data=spring&step=10",
                N_("Standardised, the valley is round, and one step reaches the bottom."),
            ),
        ),
        words=N_("loss explodes, overshoot, oscillation, zigzag, tune the learning rate"),
    ),
    Question(
        id="why-not-newton",
        asks=N_("Why are large networks not trained by Newton's method?"),
        answer=N_(
            "Because of the Hessian. With $d$ weights it has $d^2$ entries, and solving with it takes about $d^3$ "
            "operations, where a gradient takes about $d$ for each row. A network's loss is also not convex, so "
            "Newton's step can head for a saddle point. With few weights and a convex loss, as in logistic "
            "regression, it is the usual choice, and needs only a handful of steps."
        ),
        follow_up=N_("Can it fail on a convex loss?"),
        follow_up_answer=N_(
            "Yes. Far from the bottom the loss may hardly curve, so the whole step is far too long. Solvers "
            "therefore shorten it until the loss falls, which is a line search."
        ),
        see=(
            Sight(
                "/networks?lab=descent&mode=steps&data=spring&optimiser=newton&step=1",
                N_("On a parabola, one step lands on the bottom."),
            ),
            Sight(
                "/networks?lab=descent&mode=steps&optimiser=newton&data=exam&columns=study+(h)&weights=2&step=1",
                N_("From a poor start on a logistic loss, the whole step raises the loss."),
            ),
        ),
        words=N_("second-order method, quasi-Newton, BFGS, saddle point, line search"),
    ),
)
