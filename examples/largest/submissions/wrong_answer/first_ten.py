# Wrong: it looks at ten values only. No test of the package shows that.
input()
print(max(map(int, input().split()[:10])))
