problem_format_version: 2025-09
name: Boxes Game
uuid: fc32fb1a-336c-467d-bc6b-6b2bdc844ff9
source: Codeforces Gym 101502, problem J
limits:
  time_limit: 3
  memory: 256
