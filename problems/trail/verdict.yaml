tolerance: 1e-6
