"""`read_table` against `pandas.read_csv` on the clean file: `python -m benchmarks.reader`."""

import io
import time

import numpy as np
import pandas as pd
from byhand.data import read_table


def large_table(rows, seed=0):
    """20 columns: 15 measurements, a count, two kinds of label, a class and a numeric target."""
    rng = np.random.default_rng(seed)
    group = rng.integers(3, size=rows)
    numbers = rng.normal(size=(rows, 15)) + rng.normal(size=(3, 15))[group]
    frame = pd.DataFrame(numbers.round(4)).add_prefix("x")
    frame["visits"] = rng.poisson(20, rows)
    frame["region"] = rng.choice(["north", "south", "east", "west"], rows)
    frame["plan"] = rng.choice(["basic", "full"], rows)
    frame["class"] = np.array(["A", "B", "C"])[group]
    frame["y"] = (numbers[:, :4].sum(axis=1) + rng.normal(size=rows)).round(4)
    return frame


def best(work):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def main():
    print("| File, 20 columns | Rows | read_table (s) | pandas on the clean file (s) | Ratio |\n|---|--:|--:|--:|--:|")
    for rows in (100_000, 1_000_000):
        frame = large_table(rows)
        clean = frame.to_csv(index=False).encode()
        files = {"clean": clean}
        if rows == 100_000:
            european = "Übersicht\n\n" + frame.to_csv(index=False, sep=";", decimal=",") + "\nQuelle: erfunden\n"
            files["Windows-1252, semicolons, decimal commas, title, footer"] = european.encode("cp1252")
        peer = best(lambda clean=clean: pd.read_csv(io.BytesIO(clean)))
        for name, raw in files.items():
            ours = best(lambda raw=raw: read_table(raw))
            print(f"| {name} | {rows:,} | {ours:.2f} | {peer:.2f} | {ours / peer:.1f} |", flush=True)


if __name__ == "__main__":
    main()
