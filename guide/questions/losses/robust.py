"""MAE against MSE."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="mae-or-mse",
        asks=N_("Should I use MAE or MSE?"),
        answer=N_(
            "Use MSE when large errors matter most or you want the mean, and MAE when the target has outliers or you "
            "want the median. MSE's gradient grows with the residual, so it is smooth and easy to optimise, but one "
            "far point can dominate. MAE's gradient has the same size for every point, so it is robust, but it has a "
            "corner at zero."
        ),
        table=N_(
            "| | MSE | MAE | Huber |\n"
            "|---|---|---|---|\n"
            "| Learns | the mean | the median | a compromise |\n"
            "| Gradient's size | grows with the residual | constant | grows, then is capped |\n"
            "| An outlier in y | dominates | counts as one point | has a limited pull |\n"
            "| Smooth at 0 | yes | no | yes |\n"
            "| Noise that it assumes | Gaussian | Laplace | Gaussian centre, Laplace tails |"
        ),
        follow_up=N_("Is MAE robust to every outlier?"),
        follow_up_answer=N_(
            "No, only to outliers in the target. A point far out in a feature has leverage, and can take the MAE line "
            "with it. The same holds for Huber's loss, which is squared near zero and straight beyond a threshold, and "
            "so is both smooth and robust in the target."
        ),
        see=(
            Sight(
                "/losses?lab=outliers&mode=line&data=stray-point&step=12",
                N_("The ringed point tilts the MSE line, while the MAE and Huber lines stay with the other points."),
            ),
        ),
        words=N_(
            "mean absolute error, mean squared error, L1 loss, L2 loss, Huber, smooth L1, RMSE, outlier, robust "
            "regression"
        ),
    ),
    Question(
        id="median-and-mean",
        asks=N_("Why does MSE learn the mean, and MAE the median?"),
        answer=N_(
            "Predict one constant and set the loss's derivative to zero. For MSE the derivative is proportional to the "
            "sum of the residuals, which is zero at the mean. For MAE it is proportional to the number of points "
            "below minus the number above, which changes sign at the median. The same holds at each x, so a flexible "
            "model learns the conditional mean or median."
        ),
        follow_up=N_("How would you learn the 90th percentile instead?"),
        follow_up_answer=N_(
            "Use the quantile loss, also called the pinball loss. Weight the absolute error by 0.9 where the "
            "prediction is too low, and by 0.1 where it is too high. The pulls then balance where 90% of the values "
            "lie below."
        ),
        see=(
            Sight(
                "/losses?lab=outliers&mode=centre&data=waiting-times&step=12",
                N_(
                    "The MSE curve is lowest at the mean, 14.89, and the MAE curve at the median, 11. One long wait "
                    "separates them."
                ),
            ),
        ),
        words=N_("mean, median, conditional expectation, quantile loss, pinball loss, MAE, MSE, L1, L2"),
    ),
)
