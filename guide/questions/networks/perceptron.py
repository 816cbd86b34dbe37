"""The perceptron: its rule, its guarantee and its limits."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="perceptron-rule",
        asks=N_("How does a perceptron learn?"),
        answer=N_(
            "From its mistakes alone. It predicts the sign of $w \\cdot x + b$. For a row with "
            "$y(w \\cdot x + b) \\le 0$, it adds $\\eta y x$ to $w$ and $\\eta y$ to $b$, which raises that row's "
            "margin. It stops when no row is a mistake. This is stochastic gradient descent on the loss "
            "$\\max(0, -y(w \\cdot x + b))$."
        ),
        follow_up=N_("What is its dual form for?"),
        follow_up_answer=N_(
            "From a start at 0, $w = \\sum \\alpha_i y_i x_i$, so it is enough to count each row's mistakes. The "
            "rows then enter only through their inner products, which can be stored, or replaced by a kernel."
        ),
        see=(
            Sight(
                "/networks?lab=perceptron&mode=primal&data=three-points&step=7",
                N_("Li Hang's three points take seven corrections."),
            ),
            Sight(
                "/networks?lab=perceptron&mode=dual&data=three-points&step=7",
                N_("The same seven, counted by row: two, none and five."),
            ),
        ),
        words=N_("perceptron update, mistake-driven, online learning, perceptron loss"),
    ),
    Question(
        id="perceptron-converges",
        asks=N_("Does the perceptron always converge?"),
        answer=N_(
            "Only if a hyperplane separates the classes. Then, from a start at 0, it makes at most $(R/\\gamma)^2$ "
            "mistakes, where $R$ is the length of the longest row and $\\gamma$ is the best margin. The weights "
            "advance along the best direction as $k$, while their length grows at most as $\\sqrt{k}$. If no "
            "hyperplane separates the classes, it never stops."
        ),
        follow_up=N_("Does a smaller learning rate help it to converge?"),
        follow_up_answer=N_(
            "Not from a start at 0. The rate then only scales $w$ and $b$, so every margin keeps its sign, and the "
            "same mistakes are made in the same order."
        ),
        see=(
            Sight(
                "/networks?lab=perceptron&mode=bound&data=two-sides&seed=21&step=8",
                N_("The run stays between a floor and a ceiling, and ends before they meet."),
            ),
        ),
        words=N_("Novikoff's theorem, convergence proof, number of mistakes"),
    ),
    Question(
        id="perceptron-xor",
        asks=N_("Why can a single perceptron not learn XOR?"),
        answer=N_(
            "Because its boundary is a line. The two rows of class 1 and the two of class 0 have the same midpoint, "
            "$(\\tfrac12, \\tfrac12)$. A linear score that is positive at both of the first is positive there, and "
            "one that is negative at both of the others is negative there. It cannot be both."
        ),
        follow_up=N_("What is the least that mends it?"),
        follow_up_answer=N_(
            "One more column, such as $x_1 x_2$, or a hidden layer of two units: one for OR and one for AND. More "
            "layers help only with a nonlinear function between them."
        ),
        see=(
            Sight(
                "/networks?lab=perceptron&mode=xor&data=xor-gate&step=11",
                N_("The weights go round in a cycle, and a mistake always remains."),
            ),
            Sight(
                "/networks?lab=perceptron&mode=xor&data=xor-gate&product=1&step=25",
                N_("With the product as a third column, no mistake is left."),
            ),
        ),
        words=N_("XOR problem, not linearly separable, Minsky, logic gate"),
    ),
    Question(
        id="perceptron-or-svm",
        asks=N_("How does a perceptron's line differ from an SVM's?"),
        answer=N_(
            "The perceptron stops at the first line that makes no mistake, which depends on the start and the order "
            "of the rows, and may graze a point. The SVM takes the one line with the widest margin. With a soft "
            "margin it also has an answer where the classes overlap, and the perceptron has none."
        ),
        follow_up=N_("How do their losses differ?"),
        follow_up_answer=N_(
            "For a margin $m$, the perceptron charges $\\max(0, -m)$, so being barely right is free. The hinge "
            "loss $\\max(0, 1 - m)$ charges until the margin is 1, and the penalty on $w$ makes that a distance."
        ),
        see=(
            Sight(
                "/networks?lab=perceptron&mode=svm&data=two-blobs&n=20&noise=0.2&seed=1&step=7",
                N_("Six orders give six lines, and each passes nearer to a point than the SVM's."),
            ),
        ),
        words=N_("perceptron against SVM, unique solution, order of the rows"),
    ),
)
