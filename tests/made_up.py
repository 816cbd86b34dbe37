"""Model-written tables in the shapes of well-known files."""

import numpy as np
import pandas as pd

TOPICS = {
    "ham": "see you at lunch tomorrow home late call me",
    "spam": "win free cash prize now claim call today",
    "work": "meeting report budget deadline tomorrow review call",
}


def messages(kinds=("ham", "spam"), rows=120):
    rng = np.random.default_rng(0)
    labels = np.resize(kinds, rows)
    return pd.DataFrame({"label": labels, "text": [" ".join(rng.choice(TOPICS[k].split(), 6)) for k in labels]})


def sms():
    """Commas in a few messages have spilled into columns with no name."""
    lines = [f"{label},{text},,," for label, text in messages(rows=400).to_numpy()]
    for row in range(6):
        lines[50 * row] = lines[50 * row].removesuffix(",,,") + f",so {row},and {row % 5},bye {row % 4}"
    return "\n".join(["v1,v2,,,", *lines])


def loans(rows=90):
    rng = np.random.default_rng(1)
    return pd.DataFrame(
        {
            "Loan_ID": [f"LP{1000 + row}" for row in range(rows)],
            "Gender": rng.choice(["Male", "Female"], rows),
            "Marital_Status": rng.choice(["Married", "Single"], rows),
            "Income": rng.integers(1500, 9000, rows),
            "Credit_Score": rng.integers(400, 850, rows),
            "Property_Area": rng.choice(["Urban", "Rural", "Semiurban"], rows),
            "Loan_Status": rng.integers(2, size=rows),
        }
    )


def passengers(rows=400):
    rng = np.random.default_rng(2)
    ticket_class, sex = rng.choice([1, 2, 3, 3], rows), rng.choice(["male", "female"], rows)
    chance = 0.75 - 0.2 * ticket_class + 0.4 * (sex == "female")
    return pd.DataFrame(
        {
            "PassengerId": np.arange(rows) + 1,
            "Survived": (rng.random(rows) < chance).astype(int),
            "Pclass": ticket_class,
            "Name": [f"Passenger {row}" for row in range(rows)],
            "Sex": sex,
            "Age": np.where(rng.random(rows) < 0.22, np.nan, rng.integers(1, 70, rows)),
            "SibSp": rng.choice([0, 0, 0, 1, 1, 2, 4], rows),
            "Fare": (rng.lognormal(4.4, 0.6, rows) / ticket_class**1.5).round(2),
            "Cabin": [f"C{row}" if row % 5 == 0 else None for row in range(rows)],
            "Embarked": rng.choice(list("SSCQ"), rows),
        }
    )


def shaped(columns, rows=60):
    """From "name:kind, …". A kind is `n` (a measurement), `w` (whole numbers), `id`, `3` (codes) or `t3` (words)."""
    rng = np.random.default_rng(3)

    def cells(kind):
        if kind in ("n", "w"):
            return rng.uniform(1, 99, rows).round(2 if kind == "n" else 0)
        if kind == "id":
            return [f"r{row}" for row in range(rows)]
        codes = rng.permutation(np.arange(rows) % int(kind.removeprefix("t")))
        return [f"kind {code}" for code in codes] if kind.startswith("t") else codes

    return pd.DataFrame({name: cells(kind) for name, kind in (pair.split(":") for pair in columns.split(", "))})
