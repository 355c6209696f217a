problem_format_version: 2025-09
name: Occurrences
uuid: 9585fa09-8445-4d85-a50a-00c69eeaa438
limits:
  time_limit: 2
  memory: 256
