ref: submissions/accepted/two_sweeps.c
