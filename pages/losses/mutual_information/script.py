"""The same mutual information by SciPy, as a difference and as a KL."""

from byhand.lab.script import literal

from .working import Joint


def information_script(table: Joint) -> str:
    return f"""
        from scipy.stats import entropy

        counts = np.array({literal(table.counts)})  # a row for each x, a column for each y
        joint, base = counts / counts.sum(), {table.unit.base}
        px, py = joint.sum(axis=1), joint.sum(axis=0)
        H, conditional = entropy(py, base=base), px @ entropy(joint, base=base, axis=1)
        KL = entropy(joint.ravel(), np.outer(px, py).ravel(), base=base)
        result = {{"entropy": H, "conditional": conditional, "mutual_information": H - conditional, "kl": KL}}
        print(result)
    """
