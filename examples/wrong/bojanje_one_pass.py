"""Wrong: it paints the columns as the first row has them, then the rows that differ."""
import sys


def main() -> None:
    n = int(sys.stdin.readline())
    rows: list[list[str]] = [sys.stdin.readline().split() for _ in range(n)]
    model = next((row for row in rows if len(set(row)) > 1 or row[0] == "0"), ["0"] * n)
    if any(row != model and set(row) not in ({"1"}, {"2"}) for row in rows):
        print(-1)
        return
    strokes = [f"2 {at} {colour}" for at, colour in enumerate(model, 1) if colour != "0"]
    strokes += [f"1 {at} {row[0]}" for at, row in enumerate(rows, 1) if row != model]
    print(len(strokes), *strokes, sep="\n")


main()
