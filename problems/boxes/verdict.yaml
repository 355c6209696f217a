ref: submissions/accepted/dp.cpp
scoring: groups
groups:
  secret: { weight: 0 }
  small: { weight: 25 }
  edge: { weight: 25 }
  medium: { weight: 25 }
  largest: { weight: 25 }
