"""What least squares assumes, and what each assumption buys."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="ols-assumptions",
        asks=N_("What does linear regression (OLS) assume?"),
        answer=N_(
            "Five things. The model is linear in its coefficients. No column is an exact combination of others. The "
            "errors have mean zero whatever the columns are, which is called exogeneity. They have equal variance. And "
            "they are uncorrelated with each other. The first three make the estimates unbiased, and all five make "
            "them BLUE. Normal errors are an optional sixth, for exact tests."
        ),
        follow_up=N_("How would you check them?"),
        follow_up_answer=N_(
            "Plot the residuals against the fitted values: a curve means the wrong form, and a funnel unequal "
            "variance. Use Durbin-Watson for autocorrelation, a Q-Q plot for normality, and the VIF for collinearity. "
            "Residuals cannot confirm exogeneity, since least squares makes them uncorrelated with the columns anyway."
        ),
        see=(
            Sight(
                "/regression?lab=diagnose&mode=simulate&fault=none",
                N_("With nothing broken, the slopes centre on the truth, and about 95% of the intervals hold it."),
            ),
            Sight(
                "/regression?lab=diagnose&mode=residuals&data=cars&step=1",
                N_("These residuals show both a curve and a funnel."),
            ),
        ),
        words=N_(
            "assumptions, linearity, exogeneity, homoscedasticity, independence, residual plot, Durbin-Watson, Q-Q plot"
        ),
    ),
    Question(
        id="ols-violations",
        asks=N_("What breaks when each assumption of OLS fails?"),
        answer=N_(
            "A wrong form, or an omitted cause that moves with the columns, biases the coefficients, and more data "
            "does not help. Unequal variance and correlated errors leave them unbiased, but no longer the most "
            "precise, and the usual standard errors are wrong. Exact collinearity leaves them undetermined. Non-normal "
            "errors mainly affect tests and intervals in small samples."
        ),
        table=N_(
            "| What fails | Coefficients | Usual intervals | What helps |\n"
            "|---|---|---|---|\n"
            "| Linear form | Biased | Wrong | Transforms, more terms |\n"
            "| Exogeneity | Biased | Wrong | Add the cause; instruments |\n"
            "| Equal variance | Unbiased, not best | Wrong | Robust errors; weighted least squares |\n"
            "| Uncorrelated errors | Unbiased, not best | Wrong | Newey-West or clustered errors; GLS |\n"
            "| No exact collinearity | Not unique | Undefined | Drop a column; ridge |\n"
            "| Normal errors | Still BLUE | About right with many rows | More rows; bootstrap |"
        ),
        follow_up=N_("Do robust standard errors fix it?"),
        follow_up_answer=N_(
            "They fix only the standard errors, and leave the coefficients as they were, so they cure no bias. White's "
            "errors, such as HC3, allow for unequal variance. Correlated errors need Newey-West or clustered ones."
        ),
        see=(
            Sight(
                "/regression?lab=diagnose&mode=simulate&fault=variance",
                N_(
                    "Red marks what each fault damages. Unequal variance adds no bias, but the classical intervals "
                    "miss too often."
                ),
            ),
        ),
        words=N_(
            "heteroscedasticity, heteroskedasticity, autocorrelation, endogeneity, omitted variable bias, robust "
            "standard errors, WLS, GLS"
        ),
    ),
    Question(
        id="gauss-markov",
        asks=N_("What does the Gauss-Markov theorem say, and what is BLUE?"),
        answer=N_(
            "In a linear model with no exact collinearity, whose errors, given the columns, have mean zero, equal "
            "variance and no correlation, least squares is BLUE: the best linear unbiased estimator. Linear means a "
            "weighted sum of the targets. Unbiased means right on average. Best means that no other such estimator has "
            "a smaller variance. The errors need not be normal."
        ),
        follow_up=N_("Then how can ridge regression do better?"),
        follow_up_answer=N_(
            "Ridge is biased, so the theorem does not cover it. Mean squared error is squared bias plus variance, and "
            "a small enough penalty always saves more in variance than it adds in squared bias. Too large a penalty "
            "does not."
        ),
        see=(
            Sight(
                "/regression?lab=diagnose&mode=gauss_markov&rival=ends",
                N_("Both slopes centre on the truth, but that of least squares varies far less."),
            ),
            Sight(
                "/regression?lab=diagnose&mode=gauss_markov&rival=ridge",
                N_("Ridge varies less than least squares, but it is off centre."),
            ),
            Sight(
                "/regression?lab=diagnose&mode=gauss_markov&rival=weighted&disturbance=funnel",
                N_("With unequal variance, weighted least squares is unbiased and varies less."),
            ),
        ),
        words=N_("BLUE, best linear unbiased estimator, Gauss Markov, efficiency, unbiased, minimum variance"),
    ),
    Question(
        id="ols-normality",
        asks=N_("Does linear regression need normality?"),
        answer=N_(
            "Not for the estimates. Least squares is unbiased and BLUE without it. Normal errors make the t and F "
            "tests exact in small samples, and make least squares the maximum likelihood estimate. With many rows and "
            "a finite variance, the central limit theorem makes those tests about right anyway. And the assumption is "
            "about the errors, not the columns or the target's own histogram."
        ),
        follow_up=N_("Where does it still matter with many rows?"),
        follow_up_answer=N_(
            "In prediction intervals. One new row carries one error, which nothing averages out, so the errors' shape "
            "matters however large the sample is. Heavy tails also let robust methods, which are not linear in the "
            "target, beat least squares."
        ),
        see=(
            Sight(
                "/regression?lab=diagnose&mode=gauss_markov&rival=ends&disturbance=skewed",
                N_(
                    "The noise is skewed, yet the least-squares slopes form a bell around the truth, and still vary "
                    "less."
                ),
            ),
            Sight(
                "/regression?lab=diagnose&mode=simulate&fault=tails",
                N_("Heavy tails widen the spread, but add no bias, and about 95% of the intervals hold the truth."),
            ),
        ),
        words=N_(
            "normal distribution, Gaussian errors, central limit theorem, CLT, t test, prediction interval, heavy tails"
        ),
    ),
)
