"""What least squares is, and how it is solved."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="least-squares",
        asks=N_("What does least squares minimise?"),
        answer=N_(
            "The residual sum of squares: for each row, take the target less the prediction, square it, and add these "
            "up. The misses are measured vertically, in the target, and not at right angles to the line. That sum is a "
            "convex bowl over the coefficients, so setting its gradient to zero finds the global minimum, with no "
            "search."
        ),
        follow_up=N_("Why square the errors?"),
        follow_up_answer=N_(
            "Squares are smooth and give a closed-form solution. They estimate the mean of the target, and are maximum "
            "likelihood under Gaussian noise. The price is sensitivity to outliers: a point twice as far away costs "
            "four times as much."
        ),
        see=(
            Sight(
                "/regression?lab=fit&mode=solve&data=line&n=14&noise=0.3&step=6",
                N_("Each residual is drawn as a square. Their total area is least at the fitted slope."),
            ),
            Sight(
                "/regression?lab=fit&mode=guess&data=line&n=14&noise=0.3&guess=2,0.55&step=2",
                N_("The green line is close, but it stands above the bottom of the bowl."),
            ),
        ),
        words=N_("OLS, ordinary least squares, linear regression, RSS, SSE, MSE, residual, objective, loss"),
    ),
    Question(
        id="least-squares-geometry",
        asks=N_("What does the least-squares solution mean geometrically?"),
        answer=N_(
            "It is an orthogonal projection. Treat the target as one vector, with a coordinate for each row. Every "
            "possible prediction is a combination of the columns, so it lies in the column space. Least squares picks "
            "the point of that space nearest to the target. The residual is then perpendicular to every column, which "
            "is exactly what the normal equations say."
        ),
        follow_up=N_("Why do the residuals add up to zero?"),
        follow_up_answer=N_(
            "Because the intercept is a column of ones, and the residual is perpendicular to that column too. Without "
            "an intercept they need not add up to zero."
        ),
        see=(
            Sight(
                "/regression?lab=fit&mode=projection&data=line&n=14&noise=0.3&step=2",
                N_("The residual stands at right angles to the plane, and its product with each column is 0."),
            ),
        ),
        words=N_("projection, orthogonal, column space, hat matrix, geometry, OLS"),
    ),
    Question(
        id="normal-equations",
        asks=N_("How do you derive the normal equations?"),
        answer=N_(
            "Write the loss as $\\|y - X\\beta\\|^2$, and multiply it out into a constant, a linear term and a "
            "quadratic term. Its gradient is $2X^\\top X\\beta - 2X^\\top y$. Setting that to zero gives $X^\\top "
            "X\\beta = X^\\top y$. If the columns are independent, then $\\hat\\beta = (X^\\top X)^{-1} X^\\top y$. It "
            "is a minimum because the loss is convex."
        ),
        follow_up=N_("When would you use gradient descent instead?"),
        follow_up_answer=N_(
            "When there are very many columns, or the rows arrive as a stream. A direct solution costs about $nd^2 + "
            "d^3$ operations for n rows and d columns, and a gradient step about $nd$. But descent needs a learning "
            "rate, many steps and columns on similar scales."
        ),
        see=(
            Sight(
                "/regression?lab=fit&mode=derive&data=line&n=14&noise=0.3&step=1",
                N_("Step through the eleven lines, each with this table's numbers."),
            ),
            Sight(
                "/regression?lab=gradient&data=line&n=14&noise=0.3&n_steps=60&step=60",
                N_("Sixty steps downhill end at the line that the normal equations give at once."),
            ),
        ),
        words=N_("closed form, analytic solution, derivation, proof, gradient descent, SGD, matrix calculus, OLS"),
    ),
    Question(
        id="why-qr",
        asks=N_("Why solve least squares by QR, and not with an inverse?"),
        answer=N_(
            "For accuracy. Forming $X^\\top X$ squares the condition number, so rounding can cost twice as many "
            "digits. QR factors X itself into orthonormal columns times a triangle. The problem becomes $R\\beta = "
            "Q^\\top y$, which is solved by back substitution, with no inverse. The answer is the same in exact "
            "arithmetic, and much safer when columns are nearly collinear."
        ),
        follow_up=N_("And when is the SVD better?"),
        follow_up_answer=N_(
            "When the columns are dependent, or almost so. The SVD shows which directions the data does not fix, and "
            "gives the shortest solution through the pseudoinverse. It costs more than QR. Cholesky on the normal "
            "equations is the fastest, and is fine for well-conditioned columns."
        ),
        see=(
            Sight(
                "/regression?lab=fit&mode=solve&data=line&n=14&noise=0.3&step=5",
                N_("QR gives the same slope as the inverse did one step before."),
            ),
            Sight(
                "/regression?lab=collinearity&mode=measure&data=longley&step=2",
                N_(
                    "Even standardised, these columns have a condition number of about 110. That of XᵀX is its square, "
                    "over 12,000."
                ),
            ),
        ),
        words=N_("QR decomposition, SVD, Cholesky, matrix inverse, condition number, numerical stability"),
    ),
    Question(
        id="singular-gram",
        asks=N_("What if XᵀX is singular?"),
        answer=N_(
            "Least squares still has a solution: in fact infinitely many. The coefficients are not unique, but the "
            "fitted values are, because the projection onto the column space is unique. It happens when a column is an "
            "exact combination of others, or there are more coefficients than rows. Drop the redundant column, take "
            "the shortest solution with the pseudoinverse, or add a ridge penalty."
        ),
        follow_up=N_("Are predictions for new rows unique too?"),
        follow_up_answer=N_(
            "Only for rows that obey the same linear relations as the training rows. For any other row, solutions that "
            "fit equally well give different predictions. That is the usual case when there are more columns than "
            "rows."
        ),
        see=(
            Sight(
                "/regression?lab=collinearity&mode=exact&data=cars&step=9",
                N_("Two different sets of coefficients give every row the same fitted value."),
            ),
        ),
        words=N_(
            "not invertible, rank deficient, pseudoinverse, perfect collinearity, dummy variable trap, more features "
            "than samples"
        ),
    ),
)
