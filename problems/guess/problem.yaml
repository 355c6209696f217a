problem_format_version: 2025-09
type: interactive
name: Guess the Number
uuid: 7ba021f6-22a0-46af-a00a-b56714fd27a8
limits:
  time_limit: 1
  memory: 256
