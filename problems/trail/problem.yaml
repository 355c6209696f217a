problem_format_version: 2025-09
name: Trail Length
uuid: 49a9735f-78ca-4c49-a74a-6c2cfdab0735
limits:
  time_limit: 1
  memory: 256
