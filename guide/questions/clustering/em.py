"""EM in general."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="em-steps",
        asks=N_("What are the E step and the M step of EM?"),
        answer=N_(
            "EM maximises a likelihood that has hidden variables. The **E step** finds their posterior under the "
            "current parameters, and with it **Q**: the expected log-likelihood of the seen and hidden data "
            "together. The **M step** finds the parameters that maximise Q. In a Gaussian mixture, E shares each "
            "point among the components, and M refits each component to its share. Repeat until the likelihood "
            "settles."
        ),
        follow_up=N_("Why not maximise the likelihood directly?"),
        follow_up_answer=N_(
            "Summing out the hidden variable puts a sum inside the logarithm, so setting the gradient to zero has "
            "no closed-form solution. Gradient ascent is possible. But in Q the logarithm is inside the sum, so "
            "the M step is often a weighted average, which needs no learning rate and keeps probabilities valid."
        ),
        see=(
            Sight(
                "/clustering?lab=em&mode=bound&data=bumps&step=2",
                N_(
                    "The E step has built the purple bound, which touches the log-likelihood. The M step goes to "
                    "its top."
                ),
            ),
            Sight(
                "/clustering?lab=em&mode=coins&data=three-coins&step=2",
                N_("Each toss is split between two coins, and each coin's new chance is its heads over its tosses."),
            ),
        ),
        words=N_(
            "EM algorithm, expectation maximisation, expectation maximization, E-step, M-step, Q function, latent "
            "variable, three coins"
        ),
    ),
    Question(
        id="em-derivation",
        asks=N_("How is EM derived from Jensen's inequality and the ELBO?"),
        answer=N_(
            "Multiply and divide by any distribution q over the hidden variable. The logarithm is concave, so "
            "**Jensen's inequality** gives $\\ln p(x) \\ge \\sum_z q \\ln \\frac{p(x, z)}{q}$, the **ELBO**. The "
            "gap is the KL divergence from q to the posterior. The E step sets q to the posterior, so the bound "
            "touches. The M step maximises the bound over the parameters, which means maximising Q."
        ),
        follow_up=N_("Why does the likelihood never fall?"),
        follow_up_answer=N_(
            "Three steps. The new log-likelihood is at least the bound at the new parameters, because it is a "
            "bound. That is at least the bound at the old parameters, because the M step maximised it. And that "
            "equals the old log-likelihood, because the E step made it touch. Any M step that merely raises Q "
            "will do."
        ),
        see=(
            Sight(
                "/clustering?lab=em&mode=derivation&data=bumps&step=3",
                N_("Jensen's inequality for one row: the chord lies under the logarithm. Step on for the rest."),
            ),
            Sight(
                "/clustering?lab=em&mode=derivation&data=bumps&step=7",
                N_("The gap is 0 exactly where q is the posterior. That is the E step."),
            ),
            Sight(
                "/clustering?lab=em&mode=derivation&data=bumps&step=14",
                N_("The likelihood gains what the bound gains, in purple, and the new gap, in red."),
            ),
        ),
        words=N_(
            "EM derivation, proof, Jensen, ELBO, evidence lower bound, KL divergence, monotonic, variational inference"
        ),
    ),
    Question(
        id="em-optimum",
        asks=N_("Does EM find the global optimum?"),
        answer=N_(
            "Not in general. The likelihood never falls, so its value converges if it is bounded. But under the usual "
            "conditions the parameters only approach a **stationary point**: normally a local maximum, and "
            "occasionally a saddle. Which one depends on the start. So run it from several starts and keep the highest "
            "likelihood. For a Gaussian mixture, start from k-means and discard collapsed runs."
        ),
        follow_up=N_("What if all the components start the same?"),
        follow_up_answer=N_(
            "They stay the same. Each gets the same share of every point, so the M step gives each the mean and "
            "variance of the whole data, and EM is stuck at once. The start has to break the symmetry."
        ),
        see=(
            Sight(
                "/clustering?lab=em&mode=bound&data=bumps&theta=0.5&step=13",
                N_(
                    "From this start EM has converged on the lower peak. Drag the start to the right, and it "
                    "climbs the higher one."
                ),
            ),
            Sight(
                "/clustering?lab=em&mode=mixture&data=bumps&means_init=4;4&step=7",
                N_("Two components that start together never part, and miss both bumps."),
            ),
        ),
        words=N_(
            "EM convergence, local optimum, local maximum, saddle point, stationary point, initialisation, "
            "initialization"
        ),
    ),
    Question(
        id="em-uses",
        asks=N_("Where else is EM used, besides Gaussian mixtures?"),
        answer=N_(
            "Wherever fitting would be easy if some hidden values were known. It trains hidden Markov models, "
            "where it is called **Baum-Welch**. It fits models to data with **missing values**. It also fits "
            "other mixtures, topic models such as pLSA, factor analysis, probabilistic PCA, and naive Bayes with "
            "unlabelled rows. k-means is a version with hard assignments."
        ),
        follow_up=N_("What if the posterior cannot be computed?"),
        follow_up_answer=N_(
            "Approximate the E step. Variational EM takes the best q from a simple family, so the bound no longer "
            "touches, and only the ELBO is sure to rise. Monte Carlo EM samples from the posterior. A "
            "variational autoencoder climbs the same ELBO, with a network for q."
        ),
        see=(
            Sight(
                "/clustering?lab=em&mode=missing&data=tilted&step=45",
                N_(
                    "EM's blue values follow the hidden truth, and recover the correlation that filling in the "
                    "mean loses."
                ),
            ),
            Sight(
                "/clustering?lab=em&mode=hmm&data=spells&step=55",
                N_("From the weather alone, Baum-Welch has found three lasting states, each with its usual weather."),
            ),
        ),
        words=N_(
            "EM applications, missing values, imputation, Baum-Welch, pLSA, factor analysis, semi-supervised, "
            "variational, VAE"
        ),
    ),
)
