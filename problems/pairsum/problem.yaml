problem_format_version: 2025-09
name: Pair Sum
uuid: 88743ec2-4762-406b-b833-d3b4920afc57
limits:
  time_limit: 1
  memory: 256
