"""The code behind this topic's steps."""

from byhand.engine.information.bandit import bandit_steps
from byhand.engine.information.gaussians import natural_gradient_steps
from byhand.engine.information.huffman import huffman_steps
from byhand.engine.information.preferences import dpo_steps
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm

HUFFMAN = Algorithm(huffman_steps)
KL_DESCENT = Algorithm(natural_gradient_steps, until="kl", first=0, call=-1, note=N_("This is the run for reverse KL."))
POLICY = Algorithm(bandit_steps)
POLICIES = Algorithm(bandit_steps, note=N_("This is the plain gradient. The others differ only in `rule`."))
DPO = Algorithm(dpo_steps, first=0)
