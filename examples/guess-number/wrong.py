# Wrong: a guess that is too low stays in the range.

low, high = 1, 100
while low <= high:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "right":
        break
    low, high = (low, guess - 1) if reply == "less" else (guess, high)
