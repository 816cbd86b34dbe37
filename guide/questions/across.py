"""Questions that belong to no one topic."""

from byhand.i18n import N_

from ..question import Question, Sight

QUESTIONS = (
    Question(
        id="linear-score-models",
        asks=N_("Which models are built on wᵀx + b?"),
        answer=N_(
            "Linear regression, ridge and the lasso, logistic and softmax regression, the perceptron and the linear "
            "SVM. All compute the same linear score. They differ in how the score becomes an output, in the loss, and "
            "in the penalty. Regression uses it as it is, logistic regression passes it through a sigmoid, and the SVM "
            "takes its sign. So these classifiers all have flat boundaries."
        ),
        table=N_(
            "| Model | Output | Loss |\n"
            "|---|---|---|\n"
            "| Linear regression | The score | Squared error |\n"
            "| Ridge, lasso | The score | Squared error, plus L2 or L1 |\n"
            "| Logistic regression | Sigmoid of the score | Log loss |\n"
            "| Softmax regression | Softmax of one score for each class | Cross-entropy |\n"
            "| Linear SVM | Sign of the score | Hinge loss, plus L2 |\n"
            "| Perceptron | Sign of the score | Size of the score, on mistakes only |"
        ),
        follow_up=N_("Is naive Bayes one of them? And a kernel SVM?"),
        follow_up_answer=N_(
            "Multinomial and Bernoulli naive Bayes have linear log odds, though their weights come from counting. "
            "Gaussian naive Bayes does only if the classes share their variances. A kernel SVM is linear in its "
            "feature space, and usually curved in the original columns."
        ),
        see=(
            Sight(
                "/regression?lab=fit&mode=solve&data=line&n=14&noise=0.3&step=6",
                N_("In linear regression, the score itself is the prediction."),
            ),
            Sight(
                "/svm?lab=logistic&mode=gradient&data=exam&step=20",
                N_("Logistic regression turns the score into a probability with a sigmoid."),
            ),
            Sight(
                "/svm?lab=margins&data=two-blobs&C=1",
                N_("The SVM's boundary is the straight line where the score is 0."),
            ),
        ),
        words=N_(
            "linear model, linear classifier, generalised linear model, GLM, hyperplane, perceptron, score, decision "
            "function"
        ),
    ),
    Question(
        id="which-need-scaling",
        asks=N_("Which models depend on the columns' scales?"),
        answer=N_(
            "Those that measure distances or penalise weights: KNN, k-means, hierarchical clustering, SVMs, PCA, "
            "ridge, the lasso and penalised logistic regression. A change of unit changes their answer. Trees and "
            "their ensembles use only the order of values, so they do not care. Plain least squares gives the same "
            "predictions in any units, though gradient descent needs similar scales to get there quickly."
        ),
        table=N_(
            "| Model | Does a change of unit change its predictions? | Why |\n"
            "|---|---|---|\n"
            "| KNN, k-means, hierarchical clustering, RBF kernel | Yes | The widest column rules the distance |\n"
            "| Linear SVM, ridge, lasso, penalised logistic regression | Yes | One penalty for weights in different "
            "units |\n"
            "| PCA | Yes | It follows the largest variance |\n"
            "| Least squares, unpenalised logistic regression | No, once converged | The weight takes up the unit |\n"
            "| Trees, random forest, GBDT, XGBoost | No | Splits use only the order |\n"
            "| Gaussian naive Bayes | No, but for variance smoothing | Each column has its own variance |"
        ),
        follow_up=N_("On which rows do you fit the scaler?"),
        follow_up_answer=N_(
            "On the training rows only, and again inside each fold of cross-validation. Then apply those same means "
            "and standard deviations to the held-out rows. Fitting it on all rows leaks information from the test set."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=knn&mode=probe&data=penguins&drawn=bill_length_mm&drawn=body_mass_g&scale=0"
                "&probe=51,3500",
                N_(
                    "Unscaled, grams swamp millimetres: the neighbours match the probe in mass, and hardly in bill "
                    "length."
                ),
            ),
            Sight(
                "/regression?lab=gradient&data=line&n=14&noise=0.3&scale=0&eta=0.045&step=20",
                N_("Unscaled, the bowl is long and narrow, so the steps zigzag across it and only creep along it."),
            ),
        ),
        words=N_(
            "feature scaling, standardise, standardize, normalise, normalize, z-score, units, scale invariant, data "
            "leakage"
        ),
    ),
    Question(
        id="loss-and-likelihood",
        asks=N_("Which loss goes with which likelihood?"),
        answer=N_(
            "Many losses are a negative log-likelihood, up to constants. Gaussian noise gives squared error, and "
            "Laplace noise gives absolute error. A Bernoulli outcome gives log loss, a categorical one gives "
            "cross-entropy, and Poisson counts give the Poisson deviance. So choosing the loss is choosing a "
            "distribution for the target. Hinge loss is an exception: it comes from the margin, and gives no "
            "probabilities."
        ),
        table=N_(
            "| Distribution of the target | Loss | What it estimates |\n"
            "|---|---|---|\n"
            "| Gaussian | Squared error (MSE) | The mean |\n"
            "| Laplace | Absolute error (MAE) | The median |\n"
            "| Bernoulli | Log loss | The probability of a class |\n"
            "| Categorical | Cross-entropy | Every class's probability |\n"
            "| Poisson | Poisson deviance | The mean count |"
        ),
        follow_up=N_("And what does a penalty correspond to?"),
        follow_up_answer=N_(
            "A prior on the weights, which turns maximum likelihood into a maximum a posteriori, or MAP, estimate. A "
            "Gaussian prior gives the L2 penalty of ridge, and a Laplace prior gives the L1 penalty of the lasso. A "
            "narrower prior is a stronger penalty."
        ),
        see=(
            Sight(
                "/regression?lab=likelihood&data=line&distribution=gaussian&step=16",
                N_("Under Gaussian noise, the negative log-likelihood is the squared error, rescaled."),
            ),
            Sight(
                "/regression?lab=likelihood&data=line&distribution=laplace&step=16",
                N_("Under Laplace noise, it is the absolute error, rescaled."),
            ),
            Sight(
                "/svm?lab=logistic&mode=gradient&data=exam&step=20",
                N_("Log loss is the mean of −ln p, where p is the probability given to each row's true class."),
            ),
        ),
        words=N_(
            "MLE, MAP, maximum likelihood, negative log-likelihood, loss function, cross-entropy, prior, Bernoulli, "
            "Poisson"
        ),
    ),
)
