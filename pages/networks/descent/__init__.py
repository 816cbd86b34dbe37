"""Optimisers on a real loss surface: five rules, the largest rate, and the effect of scaling."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import race, rate, scaling, steps

LAB = Lab(
    id="descent",
    order=1,
    title=N_("Optimisers"),
    question=N_("Which way down a loss is quickest, and when does descent fail?"),
    views=(race.VIEW, steps.VIEW, rate.VIEW, scaling.VIEW),
    derivation=N_(
        "Near $\\theta$, a loss with gradient $g$ and Hessian $H$ is about\n\n"
        "$$J(\\theta - d) \\approx J(\\theta) - g^\\top d + \\tfrac12 d^\\top H d$$\n\n"
        "This is least where $Hd = g$, which is Newton's step. For the squared error it is exact, and "
        "$g = H(\\theta - \\theta^*)$, where $\\theta^*$ is the bottom. So a plain step gives\n\n"
        "$$\\theta - \\eta g - \\theta^* = (I - \\eta H)(\\theta - \\theta^*)$$\n\n"
        "Along an eigenvector of $H$ that is a factor of $1 - \\eta\\lambda$. All of these lie between $-1$ and 1 "
        "only if $\\eta < 2/\\lambda_{\\max}$."
    ),
    symbols={
        "w, b": N_("the weights and the intercept"),
        "J": N_("the loss over all rows"),
        "e": N_("a row's error: its prediction less its target"),
        "g, H": N_("the loss's gradient, and its Hessian of second derivatives"),
        r"\eta": N_("the learning rate"),
        r"\beta": N_("the share of the past that is kept at each step"),
        "v": N_("momentum's velocity, or Adam's running mean of g²"),
        "m": N_("Adam's running mean of g"),
        r"\lambda": N_("a curvature: an eigenvalue of H"),
        r"\kappa": N_("the condition number: the steepest curvature over the flattest"),
    },
    related=("regression/gradient", "svm/logistic", "networks/perceptron"),
)
