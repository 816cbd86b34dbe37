"""The same entropy, cross-entropy and KL by SciPy."""

from byhand.lab.script import literal

from .story import Story


def entropy_script(told: Story) -> str:
    return f"""
        from scipy.stats import entropy

        outcomes = {literal(told.names)}
        P, Q = {literal(told.p_weights)}, {literal(told.q_weights)}  # SciPy divides each by its total
        H, KL = entropy(P, base={told.unit.base}), entropy(P, Q, base={told.unit.base})
        result = {{"entropy": H, "kl": KL, "cross_entropy": H + KL}}
        print(result)
    """
