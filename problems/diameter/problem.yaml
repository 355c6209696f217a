problem_format_version: 2025-09
name: Longest Road
uuid: bb28431f-c41a-42b1-a653-6e24b18ee099
limits:
  time_limit: 2
  memory: 256
