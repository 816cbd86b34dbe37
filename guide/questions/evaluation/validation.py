"""Overfitting, cross-validation and the bootstrap."""

from byhand.i18n import N_

from ...question import Question, Sight

_LAB = "/evaluation?lab=validation"
_TUNING = f"{_LAB}&mode=tuning&data=moons&n=40&noise=0.4"
_IRIS = f"{_LAB}&mode=folds&data=iris&n_splits=3&shuffle=0&step=3"

QUESTIONS = (
    Question(
        id="what-is-overfitting",
        asks=N_("What is overfitting, and how do you detect and prevent it?"),
        answer=N_(
            "A model overfits when it learns the noise of its training rows along with the pattern, so that a simpler "
            "one would do better on new rows. The sign is a training error that keeps falling while the error on "
            "held-out rows rises. Get more data, use a simpler model or fewer columns, add a penalty, stop early, or "
            "average many models. Let cross-validation say how far to go."
        ),
        follow_up=N_("How does underfitting look different?"),
        follow_up_answer=N_(
            "Both errors are high, and close together: the model is too rigid even for its own training rows. More "
            "rows will hardly help. Use a more flexible model, better columns or a weaker penalty."
        ),
        see=(
            Sight(
                f"{_TUNING}&step=0",
                N_("At k = 1 the training error is 0, yet cross-validation finds k = 7 better. Larger k underfits."),
            ),
        ),
        words=N_(
            "overfit, underfitting, generalisation error, training error, test error, model complexity, validation "
            "curve"
        ),
    ),
    Question(
        id="how-cross-validation-works",
        asks=N_("How does k-fold cross-validation work, and how many folds should you use?"),
        answer=N_(
            "Cut the rows into k folds. Test on each in turn, with a model trained afresh on the others, and average "
            "the k errors. Every row is tested once, so the estimate is steadier than one hold-out. Few folds train on "
            "few rows, which makes it pessimistic, and many folds cost many fits. Five or ten is usual. Then train the "
            "final model on all the rows."
        ),
        table=N_(
            "| | Fits | Different rows that train | Suits |\n|---|---|---|---|\n"
            "| Hold-out | 1 | often 70% to 80% | large tables |\n"
            "| k-fold | k | all but 1/k | most tables |\n"
            "| Leave-one-out | n | all but one | small tables, cheap models |\n"
            "| Bootstrap | one for each sample | about 63.2% | small tables, ensembles |"
        ),
        follow_up=N_("Is leave-one-out the best, then?"),
        follow_up_answer=N_(
            "Not always. It has little bias and no luck of the split, but it takes n fits and cannot be stratified. "
            "Its models are nearly the same, so their errors are correlated, and the estimate still moves from one "
            "sample of rows to another."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=folds&data=moons&n=40&noise=0.35&step=5",
                N_("Each of the 40 rows is tested once. The five errors average 0.125."),
            ),
            Sight(
                f"{_LAB}&mode=spread&data=moons&n=60&noise=0.35&step=20",
                N_(
                    "Over 20 shuffles, the hold-out estimate spreads about three times as widely as that of five folds."
                ),
            ),
        ),
        words=N_("k-fold, CV, hold-out, train test split, leave-one-out, LOOCV, repeated cross-validation, resampling"),
    ),
    Question(
        id="stratified-folds",
        asks=N_("Why shuffle or stratify the folds?"),
        answer=N_(
            "So that each fold resembles the whole table. Tables are often sorted, and plain runs of rows may then "
            "test a class that the training rows lack. Shuffling mends that on average. Stratifying gives every fold "
            "its share of each class, which matters most when a class is rare or the table is small."
        ),
        follow_up=N_("When is it wrong to shuffle?"),
        follow_up_answer=N_(
            "When rows are not independent. With a time series, train on the past and test on what follows. With "
            "several rows for one patient or customer, keep them all in one fold. Otherwise the model is tested on "
            "near copies of its training rows."
        ),
        see=(
            Sight(
                f"{_IRIS}&scheme=k-fold",
                N_("The irises are sorted by species, so three plain folds get every row wrong."),
            ),
            Sight(f"{_IRIS}&scheme=stratified", N_("Stratified, the same model gets fewer than 10% wrong.")),
        ),
        words=N_("stratified sampling, StratifiedKFold, shuffle, group k-fold, time series split"),
    ),
    Question(
        id="validation-or-test-set",
        asks=N_("Why do you need a test set as well as a validation set?"),
        answer=N_(
            "Because choosing is a kind of fitting. The training set fits the parameters, and the validation set "
            "chooses the hyperparameters and the model. The winner is partly the one that was luckiest on those rows, "
            "so its validation score tends to flatter it. The test set has had no say in anything. Use it once, at the "
            "end."
        ),
        follow_up=N_("What if there are too few rows for three sets?"),
        follow_up_answer=N_(
            "Use nested cross-validation. Each outer round runs the whole search on inner folds of its own training "
            "rows, and tests the winner on its outer fold. That estimates the error of the whole procedure. For the "
            "final model, run the search once more on all rows."
        ),
        see=(
            Sight(f"{_TUNING}&step=5", N_("The best k reports an error of 0.1. Nested cross-validation says 0.175.")),
        ),
        words=N_("nested cross-validation, hyperparameter tuning, model selection, selection bias, development set"),
    ),
    Question(
        id="data-leakage",
        asks=N_("What is data leakage, and how does it get into cross-validation?"),
        answer=N_(
            "Leakage is training on information that will not be there when the model is used. In cross-validation it "
            "gets in through any step that is fitted on all rows before the folds are cut: choosing columns, encoding "
            "by the target, oversampling, filling or scaling. Steps that look at the target do the most harm. Put "
            "every step in one pipeline, and fit it afresh in each round."
        ),
        follow_up=N_("Does a pipeline stop every leak?"),
        follow_up_answer=N_(
            "No. A column may be recorded only after the outcome is known, or copies of one row may fall in different "
            "folds. Ask of each column whether you would have it at the time of the prediction, and distrust a score "
            "that seems too good."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=selection&data=moons&n=50",
                N_(
                    "Nothing can predict this target. "
                    "Columns chosen on all rows report 4% error, and the honest way 52%."
                ),
            ),
        ),
        words=N_("leak, feature selection, pipeline, preprocessing, target leakage, wrong way to cross-validate"),
    ),
    Question(
        id="bootstrap-left-out",
        asks=N_("Where does the bootstrap's 36.8% come from?"),
        answer=N_(
            "A bootstrap sample is $n$ draws, with replacement, from $n$ rows. One draw misses a given row with "
            "probability $1 - 1/n$. The draws are independent, so all of them miss it with probability $(1 - 1/n)^n$, "
            "which tends to $1/e \\approx 0.368$. So about 63.2% of the rows are in the sample, and the others can "
            "test the model that it trains."
        ),
        follow_up=N_("Why is cross-validation more usual for estimating the error?"),
        follow_up_answer=N_(
            "A bootstrap sample has only about 63% of the different rows, and repeats some. Its model tends to be "
            "worse than one trained on all rows, so the estimate is pessimistic. Ten folds train on 90%. The bootstrap "
            "is more at home in standard errors and in bagging."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=bootstrap&size=50&step=5",
                N_("The chance of being left out rises to 1/e. With 50 rows it is already 36.4%."),
            ),
        ),
        words=N_("bootstrapping, sampling with replacement, 0.632, 63.2%, 0.368, 1/e"),
    ),
)
