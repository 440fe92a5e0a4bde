# The solution is told n, and must find the secret.
n: 1..1e9, secret: 1..n
