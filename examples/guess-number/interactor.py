"""Answers up to seven guesses of the number in the file INPUT, its first argument."""

import sys
from pathlib import Path

secret = int(Path(sys.argv[1]).read_text())
for _ in range(7):
    guess = int(input())
    print("less" if secret < guess else "more" if secret > guess else "right", flush=True)
    if guess == secret:
        sys.exit(0)
sys.exit("too many guesses")
