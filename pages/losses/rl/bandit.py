"""The noisy bandit on which the policy updates are compared."""

from byhand.engine.information import Bandit, Update
from byhand.engine.information.bandit import Batch, Rule
from byhand.i18n import N_
from byhand.lab.tracing import shared_cache

BANDIT = Bandit((0.2, 0.4, 0.5, 0.6, 1.0), noise=1.0)
ARMS = "ABCDE"
COUNTER = N_("update {step} of {last}")


@shared_cache(32)
def trained(rule: Rule, **options: int) -> list[Update]:
    return list(BANDIT.steps(rule, **options))


def one_run(update: Update, run: int) -> Update:
    """As if that run had been the only one."""
    own = slice(run, run + 1)
    batch = Batch.of(update.batch.arms[own], update.batch.advantages[own], len(ARMS))
    return Update(update.step, batch, update.log_old[own], update.log_new[own], update.reward[own], update.payouts[own])
