"""The noisy bandit on which the policy updates are compared."""

from byhand.engine.information import Bandit, Update
from byhand.engine.information.bandit import Rule
from byhand.lab.tracing import shared_cache

BANDIT = Bandit((0.2, 0.4, 0.5, 0.6, 1.0), noise=1.0)
ARMS = "ABCDE"


@shared_cache(32)
def trained(rule: Rule, **options: int) -> list[Update]:
    return list(BANDIT.steps(rule, **options))
