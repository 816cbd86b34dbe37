"""k nearest neighbours."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="knn-choosing-k",
        asks=N_("How does k in KNN trade overfitting against underfitting?"),
        answer=N_(
            "A small k follows single points, noise included: low bias, high variance, a jagged border, and "
            "overfitting. A large k averages over a wide area: a smooth border, high bias, and underfitting. With k "
            "equal to the number of rows, it always predicts the majority class. Choose k by cross-validation, and "
            "make it odd for two classes, to avoid tied votes."
        ),
        follow_up=N_("Why not choose k by the training error?"),
        follow_up_answer=N_(
            "It would choose k = 1. Each training row is its own nearest neighbour, so that error is zero, unless "
            "identical rows have different labels. Leave-one-out cross-validation mends this by leaving the row itself "
            "out, and is cheap for KNN."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=knn&mode=probe&data=moons&n=140&noise=0.3&holdout=0.5&n_neighbors=1",
                N_("At k = 1 the border wraps single points: no training error, but 21% on held-out rows."),
            ),
            Sight(
                "/bayes-knn?lab=knn&mode=probe&data=moons&n=140&noise=0.3&holdout=0.5&n_neighbors=40",
                N_("At k = 40 the moons are blurred away, and the held-out error is above its lowest, at k = 8."),
            ),
        ),
        words=N_(
            "KNN, k-NN, k nearest neighbours, nearest neighbors, choose k, bias variance, majority vote, lazy learning"
        ),
    ),
    Question(
        id="knn-standardise",
        asks=N_("Why must the features be standardised for KNN?"),
        answer=N_(
            "Because a distance adds up differences across columns, in whatever units they have. A column in grams "
            "varies by hundreds and one in millimetres by a few, so the first alone decides who is near. Standardising "
            "gives every column the same spread, and makes the answer independent of the units. Take the means and "
            "standard deviations from the training rows only."
        ),
        follow_up=N_("Does standardising always help?"),
        follow_up_answer=N_(
            "No. It gives a useless column the same say as a useful one. Where the columns share a meaningful unit, as "
            "pixels or map coordinates do, it can blow up noise or distort the geometry. Compare both by "
            "cross-validation."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=knn&mode=probe&data=penguins&drawn=bill_length_mm&drawn=body_mass_g&scale=0"
                "&probe=51,3500&n_neighbors=7",
                N_("Unscaled, only body mass counts: the regions are flat stripes, and the held-out error is 26%."),
            ),
            Sight(
                "/bayes-knn?lab=knn&mode=probe&data=penguins&drawn=bill_length_mm&drawn=body_mass_g&scale=1"
                "&probe=51,3500&n_neighbors=7",
                N_("Standardised, both columns count, and the held-out error falls by more than half."),
            ),
        ),
        words=N_("KNN, feature scaling, standardize, normalisation, normalization, z-score, units, Euclidean distance"),
    ),
    Question(
        id="kd-tree-search",
        asks=N_("How does a kd-tree speed up the search for nearest neighbours?"),
        answer=N_(
            "It cuts space at the median of one column after another, so the tree is balanced. A search goes down to "
            "the query's leaf, and takes that point as a first guess. Then it backtracks, and looks across a cut only "
            "if the cut is nearer than the best point so far. Whole branches are skipped, yet the answer is exact. "
            "With few columns, a query takes about $\\log n$ steps."
        ),
        follow_up=N_("Why is the point in the query's own leaf not always the nearest?"),
        follow_up_answer=N_(
            "The way down compares one coordinate at a time, and never a whole distance. A query close to a cut may "
            "have a nearer point just across it. Only when the ball around the query stays on one side of a cut can "
            "the other side be ruled out."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=knn&mode=kdtree&data=six-points&scale=0&probe=3,4.5&step=11",
                N_("The way down ended at (4, 7), but the ball crosses the cut of (5, 4), and (2, 3) lies beyond it."),
            ),
            Sight(
                "/bayes-knn?lab=knn&mode=kdtree&data=six-points&scale=0&probe=3,4.5&step=14",
                N_("The ball does not reach the root's cut, so the whole right side is skipped."),
            ),
        ),
        words=N_("kd-tree, k-d tree, KD tree, backtracking, nearest neighbour search, median, complexity"),
    ),
    Question(
        id="curse-of-dimensionality",
        asks=N_("What goes wrong with KNN in many dimensions?"),
        answer=N_(
            "The nearest neighbours stop being near. Keeping the same density takes exponentially more rows as columns "
            "are added. With many independent columns, all distances become almost equal, and irrelevant columns "
            "drown the useful ones, so the neighbours are picked by luck. Search slows down too, since a KD-tree ends "
            "up checking nearly every row. Select features, or reduce the dimension first."
        ),
        follow_up=N_("Then why does neighbour search work on embeddings with hundreds of dimensions?"),
        follow_up_answer=N_(
            "What matters is the intrinsic dimension, not the number of columns. Embeddings tend to lie near a surface "
            "of far fewer dimensions, and are trained so that distance means similarity. For speed, approximate "
            "indexes such as HNSW or locality-sensitive hashing accept a few missed neighbours."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=dimensions&data=moons&n=500&noise=0.2&noise_columns=200",
                N_(
                    "With 200 columns of noise, every row lies in a thin shell around the query, and accuracy falls "
                    "from 98% to 66%."
                ),
            ),
        ),
        words=N_("curse of dimensionality, high-dimensional, distance concentration, KD-tree, kd tree, ANN, HNSW, LSH"),
    ),
)
