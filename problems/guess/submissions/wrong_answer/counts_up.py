# Runs out of guesses. It then crashes on the closed input, but it was rejected first.
for guess in range(1, int(input()) + 1):
    print(guess, flush=True)
    if input() == "correct":
        break
