"""The interactor: `? x` is answered with `<`, `=` or `>`, as the secret is to x. `! x` is the final answer."""

import sys

MOST_QUESTIONS = 30

with open(sys.argv[1], encoding="utf-8") as hidden:
    n, secret = map(int, hidden.read().split())
print(n, flush=True)
for _ in range(MOST_QUESTIONS + 1):
    words = sys.stdin.readline().split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        sys.exit(f"expected a question or an answer, and got {words}")
    x = int(words[1])
    if words[0] == "!":
        sys.exit(0 if x == secret else f"the secret is {secret}, not {x}")
    print("<" if secret < x else ">" if secret > x else "=", flush=True)
sys.exit("too many questions")
