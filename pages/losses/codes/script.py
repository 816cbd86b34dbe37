"""The same entropy, cross-entropy and KL by SciPy."""

from byhand.lab.script import literal

from .working import Costs


def entropy_script(costs: Costs) -> str:
    return f"""
        from scipy.stats import entropy

        outcomes = {literal(list(costs.P.outcomes))}
        P, Q = {literal(costs.P.weights)}, {literal(costs.Q.weights)}  # SciPy divides each by its total
        H, KL = entropy(P, base={costs.unit.base}), entropy(P, Q, base={costs.unit.base})
        result = {{"entropy": H, "kl": KL, "cross_entropy": H + KL}}
        print(result)
    """
