"""`read_table` against `pandas.read_csv` on the clean file, in CPU time: `python -m benchmarks.reader`."""

import io
import time

import pandas as pd

from byhand.data import read_table

from .samples import large_table


def best(work):
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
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
