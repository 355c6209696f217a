ref: submissions/accepted/prefix_function.c
