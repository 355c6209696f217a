starter: handout
ref: solution
