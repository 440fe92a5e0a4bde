n = int(input())
best = 0
current = 0
for x in map(int, input().split()):
    current = max(x, current + x)
    best = max(best, current)
print(best)
