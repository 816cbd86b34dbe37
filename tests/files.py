"""Small model-written files for tests to upload."""

import io

import numpy as np
import openpyxl


def measurements(*names, seed=0, rows=40, separator=","):
    """Two numbers that tell two classes apart, a third number, and the class."""
    rng = np.random.default_rng(seed)
    kind = np.arange(rows) % 2
    a, b, c = rng.normal([3 * kind + 5, 9 - 2 * kind, 0 * kind + 20], 1.1).round(2)
    lines = [names, *zip(a, b, (c + a).round(2), np.array(["no", "yes"])[kind], strict=True)]
    return "".join(separator.join(map(str, line)) + "\n" for line in lines).encode()


A = measurements("height", "width", "price", "kind")
B = measurements("age", "dose", "score", "cured", seed=1, rows=36)
SEMICOLONS = measurements("länge", "breite", "preis", "art", seed=2, separator=";").replace(b".", b",")
XY = (
    "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate([5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9, 9.05], 1))
).encode()


def workbook():
    """Two sheets. The first has a title above its table, which the reader notes."""
    book = openpyxl.Workbook()
    book.active.title = "spring"
    book.active.append(["Field trial"])
    book.active.append([])
    for sheet, content in ((book.active, A), (book.create_sheet("autumn"), B)):
        header, *rows = (line.split(",") for line in content.decode().splitlines())
        for row in (header, *([*map(float, row[:3]), row[3]] for row in rows)):
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
