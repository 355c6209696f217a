ref: submissions/accepted/fenwick.c
