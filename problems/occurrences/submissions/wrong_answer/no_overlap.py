# str.count skips occurrences that overlap.
text = input()
print(text.count(input()))
