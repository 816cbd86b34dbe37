"""Reading a linear model, the noise that it assumes, and how it bends."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="reading-a-coefficient",
        asks=N_("How do you interpret a regression coefficient?"),
        answer=N_(
            "It is the change in the predicted target for one more unit of that column, with the other columns held "
            "fixed. For a dummy variable, it is the difference from the baseline level. It depends on the column's "
            "unit and on which other columns are in the model, so a large coefficient does not mean an important "
            "column. Quote it with its confidence interval."
        ),
        follow_up=N_("What does its p value mean?"),
        follow_up_answer=N_(
            "If the true coefficient were zero and the model's assumptions held, it is the chance of a t statistic at "
            "least this far from zero. It is not the chance that the coefficient is zero, and it does not measure the "
            "size of the effect."
        ),
        see=(
            Sight(
                "/regression?lab=diagnose&mode=coefficients&data=cars&step=6",
                N_("With the other columns fixed, a car that is one year newer does about 0.76 more miles per gallon."),
            ),
            Sight(
                "/regression?lab=diagnose&mode=coefficients&data=cars&step=8",
                N_("American cars are compared with the baseline, Europe, and do about 2.8 fewer miles per gallon."),
            ),
        ),
        words=N_(
            "slope, weight, interpretation, dummy variable, baseline, reference level, p value, confidence interval, "
            "significance"
        ),
    ),
    Question(
        id="coefficient-causal",
        asks=N_("Is a regression coefficient a causal effect?"),
        answer=N_(
            "Not by itself. It compares rows that happen to differ, and does not say what changing one would do. A "
            "cause that is left out, and moves with the column, gets credited to that column. Reverse causation and "
            "selection mislead too. A causal reading needs random assignment, or a convincing argument that every "
            "confounder is controlled, together with the right form."
        ),
        follow_up=N_("Will more data or more columns fix that?"),
        follow_up_answer=N_(
            "More rows only make the biased estimate more precise. More columns help if they are confounders. "
            "Controlling for a mediator hides part of the effect, and controlling for a common effect, a collider, can "
            "create a false one."
        ),
        see=(
            Sight(
                "/regression?lab=diagnose&mode=simulate&fault=omitted&rows=200",
                N_("The true effect is 1. With a cause left out, the slopes gather tightly around 1.35."),
            ),
        ),
        words=N_("causation, correlation, causality, confounder, confounding, omitted variable bias, endogeneity"),
    ),
    Question(
        id="least-squares-likelihood",
        asks=N_("Why is least squares maximum likelihood?"),
        answer=N_(
            "Assume that each target is the line plus independent Gaussian noise of one variance. The likelihood is "
            "then a product of Gaussian densities. Take the negative logarithm, and the product becomes a sum: the "
            "squared residuals divided by twice the variance, plus a term that does not involve the line. So making "
            "the likelihood largest is making the sum of squares least."
        ),
        follow_up=N_("What is the maximum likelihood estimate of the noise's variance?"),
        follow_up_answer=N_(
            "The residual sum of squares divided by the number of rows. It is too small on average, since the line was "
            "fitted to those same rows. Dividing by the rows less the coefficients makes it unbiased."
        ),
        see=(
            Sight(
                "/regression?lab=likelihood&data=line&distribution=gaussian&step=16",
                N_("At every slope, the negative log-likelihood lies exactly on the rescaled mean squared error."),
            ),
        ),
        words=N_(
            "MLE, maximum likelihood, Gaussian noise, normal errors, negative log-likelihood, NLL, MSE, probabilistic "
            "interpretation"
        ),
    ),
    Question(
        id="absolute-error-noise",
        asks=N_("Which noise makes absolute error the right loss?"),
        answer=N_(
            "Laplace noise. Its density falls off exponentially with the absolute residual, so its negative "
            "log-likelihood is the sum of absolute errors, stretched and shifted. Its tails are heavier than the "
            "Gaussian's, so a far point is less surprising and pulls the line less. The fit estimates the median of "
            "the target, not the mean."
        ),
        follow_up=N_("Why is it used less than squared error?"),
        follow_up_answer=N_(
            "It has a kink at zero and no closed form, so it needs linear programming or iteration, and its solution "
            "may not be unique. It is also less precise when the noise really is Gaussian. Huber loss is the usual "
            "compromise."
        ),
        see=(
            Sight(
                "/regression?lab=likelihood&data=line&distribution=laplace&step=16",
                N_(
                    "The densities have sharp peaks, and the negative log-likelihood lies on the rescaled mean "
                    "absolute error."
                ),
            ),
        ),
        words=N_("Laplace distribution, MAE, L1 loss, least absolute deviations, LAD, median regression, robust"),
    ),
    Question(
        id="linear-model-curve",
        asks=N_("Can a linear model fit a curve?"),
        answer=N_(
            "Yes. Linear means linear in the coefficients, not in the inputs. Make new columns from x, such as its "
            "powers, its logarithm or spline bumps, and fit them by ordinary least squares. The curve is a weighted "
            "sum of these basis functions. More of them give more freedom and more risk of overfitting, so choose how "
            "many by held-out error."
        ),
        follow_up=N_("Why prefer a spline to a high-degree polynomial?"),
        follow_up_answer=N_(
            "Every power acts everywhere, so one point can bend the whole curve, and a high degree swings wildly near "
            "the edges. A spline gains freedom from more local pieces while its degree stays low."
        ),
        see=(
            Sight(
                "/regression?lab=features&mode=polynomial&data=sine&n=60&holdout=0.5&degree=3",
                N_("Three powers of x, each with a weight, add up to the wave."),
            ),
            Sight(
                "/regression?lab=features&mode=polynomial&data=sine&n=60&holdout=0.5&degree=15",
                N_("At degree 15 the training error is lowest, and the held-out error explodes."),
            ),
        ),
        words=N_("polynomial regression, basis function, spline, nonlinear, feature engineering, overfitting"),
    ),
    Question(
        id="interaction-effect",
        asks=N_("What is the marginal effect when there is an interaction?"),
        answer=N_(
            "It depends on the other column. With a product term $\\beta_3 x_1 x_2$ in the model, the slope along the "
            "first column is $\\beta_1 + \\beta_3 x_2$. So the interaction's coefficient says how that slope changes "
            "per unit of the second column. The main coefficient alone is only the slope where the second column is "
            "zero. Report the effect at several values."
        ),
        follow_up=N_("What does centring the columns change?"),
        follow_up_answer=N_(
            "With an intercept and both main effects in the model, neither the fit nor the interaction's coefficient. "
            "It changes what the main coefficients mean: each becomes the slope at the other column's mean, which is "
            "usually easier to read."
        ),
        see=(
            Sight(
                "/regression?lab=features&mode=interaction&data=crop&held=1&step=2",
                N_("Fertiliser's slope is negative with little water, and positive with much."),
            ),
        ),
        words=N_(
            "interaction term, product term, cross feature, feature cross, moderation, main effect, partial derivative"
        ),
    ),
)
