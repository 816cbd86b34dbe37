"""Columns that nearly repeat each other, and the penalties that steady them."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="collinearity",
        asks=N_("What does multicollinearity do?"),
        answer=N_(
            "It makes the coefficients unstable. When columns move together, the data fixes their joint effect but not "
            "each one's share. The coefficients stay unbiased, but their standard errors grow, signs can flip, and "
            "useful columns can look insignificant. The swings cancel, so the fit and the predictions hold. It harms "
            "interpretation much more than prediction."
        ),
        follow_up=N_("So can I ignore it if I only want predictions?"),
        follow_up_answer=N_(
            "Mostly, as long as new rows keep the same correlation. If the columns stop moving together, the errors in "
            "the coefficients no longer cancel, and predictions can be far off."
        ),
        see=(
            Sight(
                "/regression?lab=collinearity&mode=measure&data=cars&step=2",
                N_(
                    "From refit to refit, the top two rows of bars swing against each other, and their sum hardly "
                    "moves."
                ),
            ),
            Sight(
                "/regression?lab=collinearity&mode=swing&rho=0.99",
                N_("The fits spread far along one line. The error stays flat while new rows are still correlated."),
            ),
        ),
        words=N_("collinearity, correlated features, unstable coefficients, wrong sign, variance"),
    ),
    Question(
        id="finding-collinearity",
        asks=N_("How do you detect multicollinearity?"),
        answer=N_(
            "With the variance inflation factor. Regress each column on all the others; its VIF is $1/(1 - R^2)$, the "
            "factor by which its coefficient's variance grows. Above 5 or 10 is a common warning, not a test. A large "
            "condition number of the standardised columns is another sign. So is a good overall fit in which no single "
            "coefficient is significant."
        ),
        follow_up=N_("Is the correlation matrix not enough?"),
        follow_up_answer=N_(
            "No. It looks at two columns at a time. A column can be almost exactly the sum of many others while it "
            "correlates only weakly with each of them. The VIF catches that."
        ),
        see=(
            Sight(
                "/regression?lab=collinearity&mode=measure&data=longley&step=2",
                N_("Five of the six columns pass the warning line, and the VIF of GNP is above 1,700."),
            ),
        ),
        words=N_("VIF, variance inflation factor, tolerance, condition number, correlation matrix, diagnose"),
    ),
    Question(
        id="collinearity-remedies",
        asks=N_("What helps against multicollinearity?"),
        answer=N_(
            "More data, if you can get it, since that adds no bias. Otherwise trade a little bias for less variance: "
            "use ridge, merge the columns into one, keep their leading principal components, or drop one of them. If "
            "you only need predictions on similar rows, or the tied columns are only controls, you may not need to do "
            "anything."
        ),
        follow_up=N_("What is the risk in dropping a column?"),
        follow_up_answer=N_(
            "If it really matters, the column that stays takes over its effect. That coefficient then looks precise "
            "but is biased, and predictions suffer once the two stop moving together."
        ),
        see=(
            Sight(
                "/regression?lab=collinearity&mode=remedies&remedy=rows",
                N_("More rows shrink the cloud of fits, and it stays centred on the truth."),
            ),
            Sight(
                "/regression?lab=collinearity&mode=remedies&remedy=drop",
                N_("Dropping x₂ makes β₁ steady, but near 3 where the truth is 2."),
            ),
        ),
        words=N_(
            "remedy, fix, PCA, principal component regression, drop a feature, ridge, regularisation, regularization"
        ),
    ),
    Question(
        id="ridge-and-collinearity",
        asks=N_("Does ridge regression remove multicollinearity?"),
        answer=N_(
            "No. The columns are as correlated as before; ridge treats the symptom. It adds a constant to the diagonal "
            "of $X^\\top X$, which lifts the tiny eigenvalues, so the solution is unique and stable. It shrinks most "
            "in the directions where the data says least. The variance falls, but the coefficients are now biased, and "
            "it still cannot tell which column is the cause."
        ),
        follow_up=N_("What does ridge do with two identical columns?"),
        follow_up_answer=N_(
            "It gives them equal coefficients, because for a fixed total, an even split has the smallest sum of "
            "squares. The lasso is indifferent between splits of the same sign, so its solution is not unique."
        ),
        see=(
            Sight(
                "/regression?lab=collinearity&mode=remedies&remedy=ridge",
                N_("Ridge's cloud is much tighter than the grey one, but its centre has left the truth."),
            ),
        ),
        words=N_("ridge, L2, Tikhonov, weight decay, shrinkage, biased estimate, eigenvalue"),
    ),
    Question(
        id="ridge-or-lasso",
        asks=N_("Ridge or lasso: how do L2 and L1 penalties differ?"),
        answer=N_(
            "Ridge penalises squared coefficients: it shrinks them smoothly, keeps every column, and shares weight "
            "among correlated ones. The lasso penalises absolute values: it sets some coefficients to exactly zero, so "
            "it selects columns, but picks unstably among correlated ones. Use ridge for many small effects, and the "
            "lasso for a few large ones. The elastic net mixes the two. Standardise first."
        ),
        table=N_(
            "| Aspect | Ridge | Lasso |\n"
            "|---|---|---|\n"
            "| Penalty | L2: sum of squares | L1: sum of absolute values |\n"
            "| Exact zeros | Almost never | Yes |\n"
            "| Correlated columns | Share the weight | One tends to take it |\n"
            "| Solved by | A closed form | Coordinate descent or LARS |\n"
            "| Prior, as a MAP estimate | Gaussian | Laplace |"
        ),
        follow_up=N_("Why does L1 give exact zeros?"),
        follow_up_answer=N_(
            "The absolute value has a kink at zero, and its pull stays the same however small the coefficient is. A "
            "column that helps the fit by less than that pull stays at exactly zero. The square's pull fades to "
            "nothing near zero. In the usual picture, the loss's contours often touch the L1 diamond at a corner."
        ),
        see=(
            Sight(
                "/regression?lab=collinearity&mode=paths&data=diabetes&penalty=lasso&alpha=15",
                N_("More than half of the lasso's paths have reached exactly 0, and are grey."),
            ),
            Sight(
                "/regression?lab=collinearity&mode=paths&data=diabetes&penalty=ridge&alpha=1000",
                N_("Ridge has shrunk the coefficients too, but none is 0."),
            ),
        ),
        words=N_(
            "L1, L2, lasso, ridge, regularisation, regularization, sparsity, feature selection, elastic net, soft "
            "thresholding"
        ),
    ),
)
