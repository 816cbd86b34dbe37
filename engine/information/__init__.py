"""Entropy, codes and KL divergence, and the policies that KL keeps in check."""

from .bandit import Bandit, Update
from .dependence import Dependence, dependence
from .gaussians import Descent, Integrand, Mixture, fit_gaussian, integrand
from .huffman import Code, Merge, huffman_code, huffman_steps
from .measures import Account, account, as_distribution, cross_entropy, entropy, kl_divergence
from .policies import PPO, TRPO, KLPenalty, PolicyGradient
from .preferences import Preferred, dpo_steps, fit_dpo, tilted, train_rlhf

__all__ = [
    "PPO",
    "TRPO",
    "Account",
    "Bandit",
    "Code",
    "Dependence",
    "Descent",
    "Integrand",
    "KLPenalty",
    "Merge",
    "Mixture",
    "PolicyGradient",
    "Preferred",
    "Update",
    "account",
    "as_distribution",
    "cross_entropy",
    "dependence",
    "dpo_steps",
    "entropy",
    "fit_dpo",
    "fit_gaussian",
    "huffman_code",
    "huffman_steps",
    "integrand",
    "kl_divergence",
    "tilted",
    "train_rlhf",
]
