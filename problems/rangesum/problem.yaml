problem_format_version: 2025-09
name: Range Sums
uuid: a6b6fcf2-392b-47a3-9460-4fd98b849736
limits:
  time_limit: 2
  memory: 256
